/* Clips that will be asked for and are not there. */
#include <stdlib.h>

#include "pack/doubts.h"
#include "rules/clip_names.h"
#include "rules/models.h"

enum { WEAPONS_MAX = FS_WEAPON_TYPE_MAX + 3, MISSING_LISTED_MAX = 4 };

/* Sorted. */
typedef struct clip_set {
    fs_text *names;
    size_t count;
    size_t capacity;
} clip_set;

/* A clip that will be asked for: a phase of a skill, or else an action. */
typedef struct request {
    const fs_action *action;
    const fs_skill *skill;
    fs_skill_phase phase;
    int32_t section;
} request;

typedef struct search {
    const fs_doubts *doubts;
    const fs_rules *rules;
    /* The players' own, none, and one of each type. A clip for any of them will do. */
    const fs_weapon *weapons[WEAPONS_MAX];
    size_t weapon_count;
    clip_set all;
    clip_set *by_model;
} search;

static void add_clip(clip_set *set, fs_text name)
{
    set->names = fs_grow(set->names, &set->capacity, set->count + 1, sizeof name);
    set->names[set->count++] = name;
}

static int compare_names(const void *a, const void *b)
{
    return fs_text_compare(*(const fs_text *)a, *(const fs_text *)b);
}

static void sort_clips(clip_set *set)
{
    if (set->count > 1)
        qsort(set->names, set->count, sizeof *set->names, compare_names);
}

static bool has_clip(const clip_set *set, fs_text name)
{
    return set->count > 0 && bsearch(&name, set->names, set->count, sizeof name, compare_names);
}

static void gather_clips(search *self)
{
    const fs_rules *rules = self->rules;
    self->by_model = fs_alloc(rules->models.count * sizeof(clip_set));
    for (size_t i = 0; i < rules->clips.count; i++)
        add_clip(&self->all, rules->clips.items[i].row.name);
    for (size_t i = 0; i < rules->models.count; i++) {
        const fs_model *model = &rules->models.items[i];
        for (size_t c = 0; c < model->clips.count; c++) {
            add_clip(&self->all, model->clips.items[c].name);
            add_clip(&self->by_model[i], model->clips.items[c].name);
        }
        sort_clips(&self->by_model[i]);
    }
    sort_clips(&self->all);
}

static void gather_weapons(search *self)
{
    const fs_rules *rules = self->rules;
    bool has_type[FS_WEAPON_TYPE_MAX + 1] = {false};
    self->weapons[0] = FS_FIND(rules->weapons, rules->player.weapon);
    self->weapon_count = self->weapons[0] ? 2 : 1;
    for (size_t i = 0; i < rules->weapons.count; i++) {
        const fs_weapon *weapon = &rules->weapons.items[i];
        if (!has_type[weapon->type])
            self->weapons[self->weapon_count++] = weapon;
        has_type[weapon->type] = true;
    }
}

static fs_phrase name_of(const search *self, request wanted, const fs_weapon *weapon)
{
    fs_performer performer = {.weapon = weapon, .stance = FS_STANCE_STAND};
    return wanted.skill ? fs_clip_of_skill(self->rules, wanted.skill, wanted.phase, wanted.section,
                                           performer)
                        : fs_clip_of_action(self->rules, wanted.action, performer);
}

static bool is_met(const search *self, request wanted, const clip_set *set)
{
    for (size_t i = 0; i < self->weapon_count; i++) {
        fs_phrase name = name_of(self, wanted, self->weapons[i]);
        if (name.text[0] == '\0' || has_clip(set, fs_text_of(name.text)))
            return true;
    }
    return false;
}

enum { SKILL_REQUESTS_MAX = 1 + 2 * FS_SECTIONS_MAX };

/* A phase that is given no time plays no clip. */
static size_t requests_of(const fs_skill *skill, request requests[SKILL_REQUESTS_MAX])
{
    size_t count = 0;
    if (skill->type != FS_SKILL_ACTIVE || skill->action.size == 0)
        return 0;
    for (int32_t i = 0; i <= 2 * fs_skill_section_count(skill); i++) {
        request wanted = {.skill = skill, .phase = FS_SKILL_CAST, .section = 1};
        if (i > 0) {
            wanted.phase = i % 2 ? FS_SKILL_LAUNCH : FS_SKILL_LAND;
            wanted.section = (i + 1) / 2;
        }
        if (fs_skill_given_ms(skill, wanted.phase, wanted.section) != 0)
            requests[count++] = wanted;
    }
    return count;
}

typedef struct missing {
    fs_error names;
    size_t count;
} missing;

static void note_missing(missing *list, fs_phrase name)
{
    fs_error quoted;
    fs_error_set(&quoted, "\"%.80s\"", name.text);
    if (strstr(list->names.message, quoted.message) || list->count++ > MISSING_LISTED_MAX)
        return;
    if (list->count > MISSING_LISTED_MAX)
        fs_error_append(&list->names, " and more");
    else
        fs_error_append(&list->names, "%s%s", list->count > 1 ? ", " : "", quoted.message);
}

/* `clips` need not list everything. It matters where a skill takes its lengths from there. */
static void doubt_lengths(const search *self, const fs_skill *skill)
{
    request requests[SKILL_REQUESTS_MAX];
    missing list = {0};
    for (size_t i = 0, count = requests_of(skill, requests); i < count; i++)
        if (fs_skill_given_ms(skill, requests[i].phase, requests[i].section) == FS_UNSET &&
            !is_met(self, requests[i], &self->all))
            note_missing(&list, name_of(self, requests[i], self->weapons[0]));
    fs_error_prepend(&list.names, "a phase with no length and no clip takes no time; neither "
                                  "`clips` nor a model has ");
    if (list.count > 0)
        fs_doubt(self->doubts, FS_AT_FIELD(FS_AT_ROW("skills", skill), "action"), &list.names);
}

/* NULL if the model lists none, and so is taken to have any. */
static const clip_set *clips_of(const search *self, fs_text model_name)
{
    const fs_model *model = FS_FIND(self->rules->models, model_name);
    return model && model->clips.count ? &self->by_model[model - self->rules->models.items] : NULL;
}

static void note_skill(const search *self, const fs_skill *skill, const clip_set *set,
                       missing *list)
{
    request requests[SKILL_REQUESTS_MAX];
    for (size_t i = 0, count = requests_of(skill, requests); i < count; i++)
        if (!is_met(self, requests[i], set))
            note_missing(list, name_of(self, requests[i], self->weapons[0]));
}

static void doubt_missing(const search *self, const fs_path *path, fs_text model, missing *list)
{
    fs_error_prepend(&list->names, "the model \"%.*s\" has no clip ", FS_TEXT_ARGS(model));
    if (list->count > 0)
        fs_doubt(self->doubts, path, &list->names);
}

/* A player may know any skill, and play any action. */
static void doubt_body(const search *self, const fs_path *path, fs_text model,
                       const clip_set *actions_of_skills)
{
    const fs_rules *rules = self->rules;
    const clip_set *set = clips_of(self, model);
    missing list = {0};
    for (size_t i = 0; set && i < rules->skills.count && list.count <= MISSING_LISTED_MAX; i++)
        note_skill(self, &rules->skills.items[i], set, &list);
    for (size_t i = 0; set && i < rules->actions.count && list.count <= MISSING_LISTED_MAX; i++) {
        request wanted = {.action = &rules->actions.items[i]};
        if (!has_clip(actions_of_skills, wanted.action->row.name) && !is_met(self, wanted, set))
            note_missing(&list, name_of(self, wanted, self->weapons[0]));
    }
    doubt_missing(self, path, model, &list);
}

static void doubt_professions(const search *self)
{
    const fs_rules *rules = self->rules;
    clip_set actions_of_skills = {0};
    for (size_t i = 0; i < rules->skills.count; i++)
        add_clip(&actions_of_skills, rules->skills.items[i].action);
    sort_clips(&actions_of_skills);
    for (size_t i = 0; i < rules->professions.count; i++) {
        const fs_profession *profession = &rules->professions.items[i];
        const fs_path *row = FS_AT_ROW("professions", profession);
        doubt_body(self, FS_AT_FIELD(row, "male"), profession->male, &actions_of_skills);
        if (fs_text_compare(profession->female, profession->male) != 0)
            doubt_body(self, FS_AT_FIELD(row, "female"), profession->female, &actions_of_skills);
    }
    free(actions_of_skills.names);
}

static void doubt_npc(const search *self, const fs_npc *npc)
{
    search armed = *self;
    armed.weapons[0] = FS_FIND(self->rules->weapons, npc->weapon);
    armed.weapon_count = 1;
    const clip_set *set = clips_of(self, npc->model);
    missing list = {0};
    for (size_t i = 0; set && i < npc->skills.count; i++)
        note_skill(&armed, FS_FIND(self->rules->skills, npc->skills.items[i].skill), set, &list);
    doubt_missing(self, FS_AT_FIELD(FS_AT_ROW("npcs", npc), "model"), npc->model, &list);
}

static void doubt_locomotion(const search *self, const fs_model *model, const clip_set *set)
{
    const fs_model_locomotion *own = &model->locomotion;
    const struct {
        const char *field;
        fs_text clip;
    } named[] = {{"idle", own->idle},   {"combat_idle", own->combat_idle},
                 {"dance", own->dance}, {"death", own->death},
                 {"walk", own->walk},   {"run", own->run}};
    const fs_path *group = FS_AT_FIELD(FS_AT_ROW("models", model), "locomotion");
    for (size_t i = 0; i < FS_COUNT(named); i++) {
        missing list = {0};
        if (named[i].clip.size > 0 && !has_clip(set, named[i].clip))
            note_missing(&list, fs_phrase_of(named[i].clip));
        doubt_missing(self, FS_AT_FIELD(group, named[i].field), model->row.name, &list);
    }
}

static bool has_clip_or_hash(const clip_set *set, fs_text entry)
{
    for (size_t i = 0; i < set->count; i++)
        if (fs_graph_clip_matches(entry, set->names[i]))
            return true;
    return false;
}

static void doubt_graphs(const search *self, const fs_model *model, const clip_set *set)
{
    const fs_path *group = FS_AT_FIELD(FS_AT_ROW("models", model), "flipbook");
    for (size_t i = 0; i < model->flipbook.graphs.count; i++) {
        const fs_flipbook_graph *graph = &model->flipbook.graphs.items[i];
        missing list = {0};
        for (size_t c = 0; c < graph->clips.count && list.count <= MISSING_LISTED_MAX; c++)
            if (!has_clip_or_hash(set, graph->clips.items[c].clip))
                note_missing(&list, fs_phrase_of(graph->clips.items[c].clip));
        doubt_missing(self, FS_AT_FIELD(FS_AT_ITEM(group, "graphs", i), "clips"), model->row.name,
                      &list);
    }
}

void fs_doubt_clips(const fs_doubts *doubts)
{
    const fs_rules *rules = doubts->rules;
    search self = {.doubts = doubts, .rules = rules};
    gather_clips(&self);
    gather_weapons(&self);
    for (size_t i = 0; self.all.count > 0 && i < rules->skills.count; i++)
        doubt_lengths(&self, &rules->skills.items[i]);
    doubt_professions(&self);
    for (size_t i = 0; i < rules->npcs.count; i++)
        doubt_npc(&self, &rules->npcs.items[i]);
    for (size_t i = 0; i < rules->models.count; i++) {
        if (self.by_model[i].count > 0) {
            doubt_locomotion(&self, &rules->models.items[i], &self.by_model[i]);
            doubt_graphs(&self, &rules->models.items[i], &self.by_model[i]);
        }
        free(self.by_model[i].names);
    }
    free(self.by_model);
    free(self.all.names);
}
