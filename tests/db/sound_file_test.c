/* sound.txt as a table of a pack. */
#include "db/packs.h"

static const char *pack_with(const char *name, const char *bytes, size_t size)
{
    scratch_write("game/pack.yaml", "extends: arena\n");
    scratch_write_bytes(name, bytes, size);
    return scratch_path("game");
}

static const char *pack_with_sounds(const char *text)
{
    return pack_with("game/sound.txt", text, strlen(text));
}

static void expect_sound(const fs_rules *rules, const char *id, const char *path)
{
    const fs_sound *sound = FS_FIND(rules->sounds, fs_text_of(id));
    ck_assert_msg(sound, "no sound has the id %s", id);
    ck_assert_msg(fs_text_is(sound->path, path), "got %.*s", FS_TEXT_ARGS(sound->path));
}

static const char *const spellings[] = {
    "7\tui/click\n12\t技能/big bang.wav\n",
    "12\t技能/big bang.wav\n7\tui/click",
    "\357\273\2777\tui/click\r\n12\t技能/big bang.wav\r\n",
    "7\tui/click\r12\t技能/big bang.wav\r",
    "\n# one\n7\tui/click\n\t\n  // two\n; three\n12\t技能/big bang.wav\n\n",
    "7\tui/click\t# one\n12\t技能/big bang.wav // two\n",
    "ID\tPath\n7\tui/click\n12\t技能/big bang.wav\n",
    "Our sounds\n\nid\tfile\n7\tui/click\n12\t技能/big bang.wav\n",
    "# sounds\n编号\t路径\n7\tui/click\n12\t技能/big bang.wav\n",
    "  7   ui/click  \n12\xe3\x80\x80技能/big bang.wav\t\t\n",
    "\"7\"\t\"ui/click\"\n\"\"\t\"\"\n12 '技能/big bang.wav'\n",
};

TEST_EACH(each_spelling_gives_the_same_rows, i, FS_COUNT(spellings))
{
    const fs_rules *rules = loaded_rules(pack_with_sounds(spellings[i]));
    ck_assert_uint_eq(rules->sounds.count, 2);
    expect_sound(rules, "7", "ui/click");
    expect_sound(rules, "12", "技能/big bang.wav");
}

TEST(utf16_is_read_under_a_name_in_any_case)
{
    static const char text[] = "\xff\xfe"
                               "7\0\t\0\x6b\x70\r\0\n\0";
    expect_sound(loaded_rules(pack_with("game/Sound.TXT", text, sizeof text - 1)), "7", "火");
}

TEST(a_first_row_with_a_word_for_its_id_is_no_header)
{
    expect_sound(loaded_rules(pack_with_sounds("click\tui/click\n2\tb\n")), "click", "ui/click");
    expect_sound(loaded_rules(pack_with_sounds("click\ttick\nbang\tboom\n")), "click", "tick");
}

TEST(an_empty_file_and_other_text_files_add_nothing)
{
    scratch_write("game/notes.txt", "1\tnot/a/sound\n");
    ck_assert_uint_eq(loaded_rules(pack_with_sounds(""))->sounds.count, 0);
}

TEST(its_rows_join_the_folders_and_replace_those_of_the_pack_it_extends)
{
    scratch_write("game/pack.yaml", "extends: wuxia\nsounds: {9: from/yaml}\n");
    scratch_write("game/sound.txt", "1\tfrom/text\n");
    const fs_rules *rules = loaded_rules(scratch_path("game"));
    expect_sound(rules, "1", "from/text");
    expect_sound(rules, "2", "skill/fire/burst");
    expect_sound(rules, "9", "from/yaml");

    scratch_write("game/sound.txt", "1\ta\n9\tb\n");
    const char *message = refusal_of(scratch_path("game"));
    assert_contains(message, "sound.txt:2: sounds.9: \"9\" is given at ");
    assert_contains(message, "pack.yaml:2");
}

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"1\ta\r\n\r\n2\r\n", "sound.txt:3: expected an id, a tab and a path"},
    {"1\ta\n2\t# none\n", "sound.txt:2: expected an id, a tab and a path"},
    {"1\ta\n2\tb\tc\n", "sound.txt:2: expected an id, a tab and a path"},
    {"1, a\n", "sound.txt:1: expected an id, a tab and a path"},
    {"1 = a\n", "sound.txt:1: expected an id, a tab and a path"},
    {"1\t\"a\n", "sound.txt:1: expected a closing \""},
    {"1\ta\n2\tb\n1\tc\n", "sound.txt:3: sounds.1: \"1\" is given twice; the first is on line 1"},
    {"1\ta\n2.5\tb\n", "sound.txt:2: sounds.2.5: expected a name with no '.'"},
    {"1\ta\n2\tcaf\xe9s\n", "sound.txt:2: expected text saved as UTF-8"},
    {"1\ta\n2\tb\x1b\n", "sound.txt:2: this line has a control character"},
};

TEST_EACH(a_bad_row_is_named_by_file_and_line, i, FS_COUNT(faults))
{
    const char *message = refusal_of(pack_with_sounds(faults[i].text));
    assert_contains(message, faults[i].message);
}
