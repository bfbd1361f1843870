#include "support/story.h"

#include "client/event_view.h"
#include "data/unbind.h"
#include "pack/load.h"
#include "pack/merge.h"
#include "pack/yaml_reader.h"
#include "scenario/runner.h"

static fs_pack pack;
static int32_t story_tick_hz = 60;
static uint64_t story_seed = 1;
static fs_runner runner;
static fs_buffer transcript;
static fs_buffer match_file;
static fs_label *names; /* By entity id. */
static size_t name_count;
static size_t name_capacity;

static void end_match(void)
{
    if (runner.match)
        fs_runner_finish(&runner);
    runner = (fs_runner){0};
}

void with_pack(const char *source)
{
    fs_error error;
    end_match();
    fs_revision_destroy(pack.revision);
    ck_assert_msg(fs_pack_load(source, &pack, &error), "%s", error.message);
}

const fs_revision *story_revision(void)
{
    if (!pack.revision)
        with_pack("arena");
    return pack.revision;
}

void with_rules(const char *yaml)
{
    fs_arena arena = {0};
    fs_error error;
    fs_node overlay;
    fs_node document =
        fs_unbind(fs_rules_layout(), &story_revision()->rules, FS_EVERY_FIELD, &arena);
    ck_assert_msg(fs_node_sort(&document, &error) &&
                      fs_yaml_read((fs_bytes){(const uint8_t *)yaml, strlen(yaml)}, "rules", &arena,
                                   &overlay, &error),
                  "%s", error.message);
    fs_merge_over(&arena, &document, &overlay);
    fs_revision *changed = fs_revision_from_document(&document, &error);
    ck_assert_msg(changed, "%s", error.message);
    fs_arena_free(&arena);
    end_match();
    fs_revision_destroy(pack.revision);
    pack.revision = changed;
}

void without_combat_idle(void)
{
    with_rules("locomotion: {combat_ms: 0}");
}

void with_tick_hz(int32_t tick_hz)
{
    story_tick_hz = tick_hz;
}

void with_seed(uint64_t seed)
{
    story_seed = seed;
}

static void print_entity(int64_t id)
{
    if (id > 0 && (size_t)id < name_count && names[id].text[0])
        fs_buffer_print(&transcript, "%s", names[id].text);
    else
        fs_buffer_print(&transcript, "%lld", (long long)id);
}

static void print_event(const fs_client_event *event)
{
    fs_buffer_print(&transcript, "%d ", event->tick);
    print_entity(event->entity);
    fs_buffer_print(&transcript, " %s", event->type);
    for (const fs_view_field *field = event->fields; field < event->fields + event->field_count;
         field++) {
        fs_buffer_print(&transcript, " %s=", field->name);
        if (field->kind == FS_VIEW_TEXT)
            fs_buffer_print(&transcript, "%.*s", FS_TEXT_ARGS(field->text));
        else if (field->kind == FS_VIEW_BOOL)
            fs_buffer_print(&transcript, field->number ? "true" : "false");
        else if (strcmp(field->name, "by") == 0 || strcmp(field->name, "target") == 0)
            print_entity(field->number);
        else
            fs_buffer_print(&transcript, "%lld", (long long)field->number);
    }
    fs_buffer_print(&transcript, "\n");
}

static void listen_to_tick(void *context, fs_events events)
{
    (void)context;
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        if (event->type == FS_EVENT_SPAWNED) {
            names = fs_grow(names, &name_capacity, (size_t)event->entity + 1, sizeof *names);
            while (name_count <= (size_t)event->entity)
                names[name_count++] = (fs_label){0};
            names[event->entity] = fs_label_of(event->as.spawned.name);
        }
        fs_client_event view;
        fs_view_fill(&view, fs_event_layout(event->type), &event->as, events.tick, event->entity);
        print_event(&view);
    }
}

static void keep_record(void *context, const fs_match_record *record)
{
    (void)context;
    fs_match_record_append(&match_file, record);
}

void given_for(int32_t ticks, const char *text)
{
    fs_match_def def = {.world = fs_world_def_default(&story_revision()->rules),
                        .revision = story_revision(),
                        .room = fs_text_of("story"),
                        .pack = fs_text_of(pack.name.text),
                        .store = keep_record};
    def.world.tick_hz = story_tick_hz;
    def.world.seed = story_seed;
    end_match();
    transcript.size = match_file.size = name_count = 0;
    runner = (fs_runner){.match = fs_match_begin(&def), .listener = listen_to_tick};

    fs_scenario scenario;
    fs_error error;
    ck_assert_msg(fs_scenario_parse(fs_text_of(text), "scenario", &scenario, &error), "%s",
                  error.message);
    if (ticks < 0)
        ticks = (scenario.count ? scenario.lines[scenario.count - 1].tick : 0) + 10 * story_tick_hz;
    ck_assert_uint_eq(fs_runner_play(&runner, &scenario, ticks), 0);
    fs_scenario_free(&scenario);
}

void given(const char *scenario)
{
    given_for(-1, scenario);
}

/* Takes what comes before the separator, skipping any that lead. */
static fs_text take(fs_text *rest, char separator)
{
    while (rest->size > 0 && rest->bytes[0] == separator)
        *rest = (fs_text){rest->bytes + 1, rest->size - 1};
    size_t size = 0;
    while (size < rest->size && rest->bytes[size] != separator)
        size++;
    fs_text taken = {rest->bytes, size};
    if (size > 0)
        *rest = (fs_text){rest->bytes + size, rest->size - size};
    return taken;
}

static bool has_word(fs_text words, fs_text wanted)
{
    for (fs_text word; (word = take(&words, ' ')).size > 0;)
        if (fs_text_compare(word, wanted) == 0)
            return true;
    return false;
}

static bool line_matches(fs_text expected, fs_text actual)
{
    for (int i = 0; i < 3; i++)
        if (fs_text_compare(take(&expected, ' '), take(&actual, ' ')) != 0)
            return false;
    for (fs_text field; (field = take(&expected, ' ')).size > 0;)
        if (!has_word(actual, field))
            return false;
    return true;
}

static bool is_event_type(fs_text name)
{
    return fs_event_type_named(name) < FS_EVENT_COUNT;
}

void story_expect(const char *file, int line, const char *types, const char *lines)
{
    /* A misspelt type would match nothing, and so pass a test that expects nothing. */
    fs_text words = fs_text_of(types);
    for (fs_text word; (word = take(&words, ' ')).size > 0;)
        ck_assert_msg(is_event_type(word), "%s:%d: no event is named %.*s", file, line,
                      FS_TEXT_ARGS(word));

    fs_text expected = fs_text_of(lines);
    fs_text all = {(const char *)transcript.data, transcript.size};
    fs_buffer shown = {0};
    bool ok = true;
    for (fs_text actual; (actual = take(&all, '\n')).size > 0;) {
        fs_text rest = actual;
        take(&rest, ' ');
        take(&rest, ' ');
        if (!has_word(fs_text_of(types), take(&rest, ' ')))
            continue;
        bool matches = line_matches(take(&expected, '\n'), actual);
        fs_buffer_print(&shown, "%s %.*s\n", ok && !matches ? ">" : " ", FS_TEXT_ARGS(actual));
        ok = ok && matches;
    }
    ck_assert_msg(ok && take(&expected, '\n').size == 0, "%s:%d: expected\n%s\nbut got\n%.20000s",
                  file, line, lines, shown.size ? (const char *)shown.data : "nothing");
    fs_buffer_free(&shown);
}

const fs_world *story_world(void)
{
    ck_assert_ptr_nonnull(runner.match);
    return fs_match_world(runner.match);
}

const fs_entity *story_entity(const char *name)
{
    FS_EACH (const fs_entity, entity, &story_world()->pools[FS_ENTITIES])
        if (strcmp(entity->name.text, name) == 0)
            return entity;
    ck_abort_msg("no entity is named %s", name);
    return NULL;
}

fs_bytes story_match_file(void)
{
    end_match();
    return fs_buffer_bytes(&match_file);
}
