/* A saved world is three of a match's records: its rules, a short start record, and a snapshot.
 * It carries its rules, so that it still opens when their pack has changed. */
#include "data/decode.h"
#include "data/encode.h"
#include "embedded.h"
#include "record/record.h"
#include "world/snapshot.h"

#define START_FIELDS(FIELD)                                                                        \
    FIELD(INT, rules_version, .required = true, .max = INT32_MAX)                                  \
    FIELD(INT, tick_hz, .required = true, .max = INT32_MAX)                                        \
    FIELD(NAME, map, .required = true)

typedef struct saved_start {
    START_FIELDS(FS_DECLARE)
} saved_start;

static FS_DEFINE_LAYOUT(start_layout, saved_start, (.name = "start"), START_FIELDS(FS_DESCRIBE));

static void write_records(const fs_sim *sim, fs_bytes snapshot, fs_buffer *out)
{
    const fs_world_def *def = &sim->world->def;
    const saved_start start = {def->rules_version, def->tick_hz, def->map->row.name};
    fs_buffer encoded = {0};
    fs_encode_fields(&encoded, start_layout(), &start, 0);
    fs_record_chain chain = {0};
    fs_record_write(out, &chain, FS_RECORD_RULES, fs_buffer_bytes(&sim->revision->encoding));
    fs_record_write(out, &chain, FS_RECORD_START, fs_buffer_bytes(&encoded));
    fs_record_write(out, &chain, FS_RECORD_SNAPSHOT, snapshot);
    fs_buffer_free(&encoded);
}

void *fs_sim_save(const fs_sim *sim, size_t *size, fs_sim_error *error)
{
    fs_buffer snapshot = {0};
    fs_buffer saved = {0};
    fs_snapshot_save(sim->world, &snapshot);
    if (snapshot.size <= FS_RECORD_PAYLOAD_BYTES_MAX) {
        write_records(sim, fs_buffer_bytes(&snapshot), &saved);
    } else {
        fs_error problem;
        fs_error_set(&problem, "the world takes %zu bytes; the limit is %d MiB", snapshot.size,
                     FS_RECORD_PAYLOAD_BYTES_MAX >> 20);
        fs_embed_report(&problem, error);
    }
    fs_buffer_free(&snapshot);
    *size = saved.size;
    return saved.data;
}

typedef struct restoring {
    fs_bytes rest;
    fs_record_chain chain;
    fs_buffer space;
    fs_decoder decoder;
    fs_revision *revision;
} restoring;

/* The payload lasts until the next call. */
static bool take_record(restoring *self, fs_record_kind kind, fs_bytes *payload, fs_error *error)
{
    fs_record record;
    fs_record_status status = fs_record_take(&self->rest, &record, error);
    if (status == FS_RECORD_PARTIAL)
        return fs_fail(error, "it is cut short");
    if (status != FS_RECORD_WHOLE)
        return false;
    if (record.kind != kind || !fs_record_follows(&record, &self->chain))
        return fs_fail(error, "it is damaged, or is not from fs_sim_save");
    return fs_record_open(&record, &self->space, payload, error);
}

static fs_world *read_world(restoring *self, fs_error *error)
{
    fs_bytes payload;
    if (!take_record(self, FS_RECORD_RULES, &payload, error))
        return NULL;
    self->revision = fs_revision_from_encoding(payload, error);

    msgpack_object map;
    saved_start start;
    fs_world_def def;
    bool ok = self->revision && take_record(self, FS_RECORD_START, &payload, error) &&
              fs_decode(&self->decoder, payload, &map, error) &&
              fs_decode_fields(start_layout(), &map, &start, error) &&
              fs_embed_describe_world(self->revision, start.map, start.tick_hz, start.rules_version,
                                      &def, error) &&
              take_record(self, FS_RECORD_SNAPSHOT, &payload, error) &&
              (self->rest.size == 0 || fs_fail(error, "it goes on past its end"));
    return ok ? fs_snapshot_load(&def, payload, error) : NULL;
}

fs_sim *fs_sim_restore(const void *saved, size_t size, fs_sim_error *error)
{
    fs_error problem;
    restoring self = {.rest = {saved, saved ? size : 0}};
    fs_world *world = read_world(&self, &problem);
    fs_sim *sim = world ? fs_embed_wrap(self.revision, world) : NULL;
    if (!sim) {
        fs_error_prepend(&problem, "the saved world: ");
        fs_embed_report(&problem, error);
    }
    fs_revision_destroy(self.revision);
    fs_decoder_free(&self.decoder);
    fs_buffer_free(&self.space);
    return sim;
}
