/* The ways in which editors and programs write YAML and JSON. */
#include "db/packs.h"

static const char plain[] = "extends: arena\n"
                            "forms:\n"
                            "  wolf:\n"
                            "    color: café/x\n"
                            "    locked: true\n";

static void expect_same_as_plain(const char *path)
{
    const fs_revision *revision = loaded_pack(path)->revision;
    ck_assert(fs_text_is(form_in(&revision->rules, "wolf")->color, "café/x"));
    ck_assert_str_eq(revision->hash,
                     loaded_pack(scratch_write("plain.yaml", plain))->revision->hash);
}

static const struct {
    const char *file;
    const char *text;
} spellings[] = {
    {"bom.yaml", "\xef\xbb\xbf"
                 "extends: arena\nforms: {wolf: {color: café/x, locked: true}}"},
    {"crlf.yaml",
     "extends: arena\r\nforms:\r\n  wolf:\r\n    color: café/x\r\n    locked: Yes\r\n"},
    {"marks.yaml", "%YAML 1.1\n---\nextends: 'arena' # why\n"
                   "forms: {wolf: {color: \"café/x\", locked: on}}\n...\n---\n"},
    {"tight.json",
     "{\"extends\":\"arena\",\"forms\":{\"wolf\":{\"color\":\"caf\\u00e9\\/x\",\"locked\":true}}}"},
    {"tabs.json", "\xef\xbb\xbf{\r\n\t\"extends\": \"arena\",\r\n\t\"forms\": {\"wolf\": {\r\n"
                  "\t\t\"color\":\t\"café/x\", \"locked\": true}}\r\n}\r\n"},
};

TEST_EACH(other_spellings_give_the_same_revision, i, FS_COUNT(spellings))
{
    expect_same_as_plain(scratch_write(spellings[i].file, spellings[i].text));
}

TEST_EACH(utf16_is_read_in_either_byte_order, is_big_endian, 2)
{
    static const char latin1[] =
        "extends: arena\r\nforms: {wolf: {color: caf\xe9/x, locked: true}}";
    uint8_t bytes[2 * sizeof latin1] = {0};
    bytes[is_big_endian] = 0xff;
    bytes[!is_big_endian] = 0xfe;
    for (size_t i = 0; latin1[i]; i++)
        bytes[2 + 2 * i + is_big_endian] = (uint8_t)latin1[i];
    expect_same_as_plain(scratch_write_bytes("wide.yaml", bytes, sizeof bytes));
}

TEST(json_may_escape_a_character_as_a_surrogate_pair)
{
    const fs_rules *rules = loaded_rules(
        scratch_write("a.json", "{\"extends\": \"arena\", \"forms\": {"
                                "\"wolf\": {\"color\": \"\\ud83d\\udc3a\\uD842\\uDFB7!\"},"
                                "\"mist\": {\"color\": \"\\\\ud83d\\\\udc3a\"}}}"));
    ck_assert(fs_text_is(form_in(rules, "wolf")->color, "\U0001F43A\U00020BB7!"));
    ck_assert(fs_text_is(form_in(rules, "mist")->color, "\\ud83d\\udc3a"));
    assert_contains(refusal_of(scratch_write("half.json", "{\"a\": \"\\ud83d\\u0041\"}")),
                    "half.json:1: found invalid Unicode");
}

TEST(text_that_looks_like_something_else_stays_as_written)
{
    const fs_rules *rules = rules_of("extends: arena\nforms:\n"
                                     "  no: {color: 007, attack: {shape: rect}}\n"
                                     "  1e3: {color: 1.10, attack: {shape: rect}}\n");
    ck_assert(fs_text_is(form_in(rules, "no")->color, "007"));
    ck_assert(fs_text_is(form_in(rules, "1e3")->color, "1.10"));
}

TEST(an_alias_is_a_copy_that_can_be_changed_alone)
{
    scratch_write("base.yaml", "extends: arena\nforms:\n"
                               "  bear: {attack: &maul {shape: circle, damage: &heavy 40}}\n"
                               "  boar: {attack: *maul, switch_cost: *heavy}\n");
    const fs_rules *rules = rules_of("extends: base.yaml\nforms: {bear: {attack: {damage: 1}}}");
    ck_assert_int_eq(form_in(rules, "bear")->attack.damage, 1);
    ck_assert_int_eq(form_in(rules, "boar")->attack.damage, 40);
    ck_assert_int_eq(form_in(rules, "boar")->switch_cost, 40);
}

TEST(a_merge_key_adds_what_its_map_and_earlier_ones_lack)
{
    const fs_rules *rules =
        rules_of("extends: arena\nforms:\n"
                 "  bear: &bear {switch_cost: 1, color: brown, attack: {shape: circle}}\n"
                 "  cub: &cub {color: tan, <<: *bear}\n"
                 "  boar: {<<: [{switch_cost: 2}, *cub], locked: true}\n");
    ck_assert(fs_text_is(form_in(rules, "bear")->color, "brown"));
    ck_assert_int_eq(form_in(rules, "cub")->switch_cost, 1);
    const fs_form *boar = form_in(rules, "boar");
    ck_assert(fs_text_is(boar->color, "tan"));
    ck_assert(boar->switch_cost == 2 && boar->locked && boar->attack.shape == FS_SHAPE_CIRCLE);
}

TEST(a_pack_that_no_match_could_hold_is_refused)
{
    enum { MODELS = 65, CLIPS = 4096 };
    fs_buffer yaml = {0};
    fs_buffer_print(&yaml, "extends: arena\nmodels:\n  m0: &model {clips: [");
    for (int i = 0; i < CLIPS; i++)
        fs_buffer_print(&yaml, "{name: %0*d, length_ms: 1},", FS_PATH_BYTES_MAX, i);
    fs_buffer_print(&yaml, "]}\n");
    for (int i = 1; i < MODELS; i++)
        fs_buffer_print(&yaml, "  m%d: *model\n", i);
    assert_contains(refusal_of(scratch_write("large.yaml", (const char *)yaml.data)),
                    "bytes in a match; the limit is 64 MiB");
    fs_buffer_free(&yaml);
}

TEST(an_alias_bomb_is_refused)
{
    fs_buffer yaml = {0};
    fs_buffer_print(&yaml, "a0: &a0 x\n");
    for (int level = 1; level <= 12; level++) {
        fs_buffer_print(&yaml, "a%d: &a%d [", level, level);
        for (int i = 0; i < 8; i++)
            fs_buffer_print(&yaml, "*a%d, ", level - 1);
        fs_buffer_print(&yaml, "]\n");
    }
    assert_contains(refusal_of(scratch_write("bomb.yaml", (const char *)yaml.data)),
                    "more than 2,000,000 values");
    fs_buffer_free(&yaml);
}

TEST(endless_nesting_is_refused)
{
    static char brackets[100000];
    memset(brackets, '[', sizeof brackets - 1);
    assert_contains(refusal_of(scratch_write("deep.yaml", brackets)), "deep.yaml:1: nested more");
}

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"a: 1\nb: [1, 2\nc: 3\n", "from line 2"},
    {"a: 1\nb: caf\xe9 x\n", "expected text saved as UTF-8"},
    {"a: 1\nb: *nobody\n", "bad.yaml:2: this alias names no earlier anchor"},
    {"a: &self [*self]\n", "bad.yaml:1: this alias names no earlier anchor"},
    {"a: 1\n---\nb: 2\n", "bad.yaml:3: expected one document"},
    {"a: 1\n[b]: 2\n", "bad.yaml:2: expected a name as the key"},
    {"extends: arena\nplayer: {hp: 1,\n  revives: no,\n  hp: 1}",
     "bad.yaml:4: player.hp: \"hp\" is given twice; the first is on line 2"},
    {"a: 1\n<<: [5]\n", "bad.yaml:2: <<: expected a map"},
    {"<<: {a: 1}\n<<: {b: 1}\n", "bad.yaml:1: <<: given twice"},
    {"a:\n\tb: 1\n", "bad.yaml:2: expected spaces as the indent, got a tab"},
    {"a:\n  b:\n  \tc: 1\n", "bad.yaml:3: expected spaces as the indent, got a tab"},
    {"- a\n- b\n", "bad.yaml:1: expected a map"},
    {"extends: [arena]\n", "bad.yaml:1: extends: expected"},
};

TEST_EACH(a_fault_of_syntax_is_placed_and_explained, i, FS_COUNT(faults))
{
    assert_contains(refusal_of(scratch_write("bad.yaml", faults[i].text)), faults[i].message);
}
