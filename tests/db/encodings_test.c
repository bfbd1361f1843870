/* Each kind of file in a pack reads the same in each encoding. */
#include <iconv.h>

#include "db/packs.h"

static const struct {
    const char *name;
    const char *text;
} files[] = {
    {"game/a.yaml", "sounds:\r\n  fire: 音效/火球.wav\r\n"},
    {"game/a.json", "{\"sounds\": {\"fire\": \"音效/火球.wav\"}}"},
    {"game/sound.txt", "fire\t音效/火球.wav\r\n"},
    {"game/sounds.csv", "name,path\r\nfire,音效/火球.wav\r\n"},
    {"game/sounds.tsv", "name\tpath\r\nfire\t音效/火球.wav\r\n"},
};

static const struct {
    const char *name;
    const char *mark;
} encodings[] = {
    {"UTF-8", ""},    {"UTF-8", "\xef\xbb\xbf"}, {"UTF-16LE", ""}, {"UTF-16LE", "\xff\xfe"},
    {"UTF-16BE", ""}, {"UTF-16BE", "\xfe\xff"},  {"GBK", ""},
};

TEST_EACH(chinese_survives, i, FS_COUNT(files) * FS_COUNT(encodings))
{
    size_t file = i % FS_COUNT(files);
    size_t encoding = i / FS_COUNT(files);
    char saved[256];
    char *out = stpcpy(saved, encodings[encoding].mark);
    char *in = (char *)files[file].text;
    size_t in_left = strlen(in);
    size_t out_left = sizeof saved - (size_t)(out - saved);
    iconv_t converter = iconv_open(encodings[encoding].name, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &in, &in_left, &out, &out_left), 0);
    iconv_close(converter);
    scratch_write_bytes(files[file].name, saved, (size_t)(out - saved));
    scratch_write("game/pack.yaml", "extends: arena");
    const char *clean = scratch_write("b.yaml", "extends: arena\nsounds: {fire: 音效/火球.wav}");
    ck_assert_str_eq(loaded_pack(scratch_path("game"))->revision->hash,
                     loaded_pack(clean)->revision->hash);
}

/* Each is valid GBK. */
static const char *const not_chinese[] = {
    "name,path\na,caf\xe9s\n",             /* Windows-1252 */
    "name,path\na,gr\xf6\xdfx\n",          /* Windows-1252, with two high bytes together */
    "name,path\na,\x83\x65\x83\x58\n",     /* Shift JIS */
    "name,path\na,火球\xe7\x81\n",         /* UTF-8 with a character cut short */
    "\xef\xbb\xbfname,path\na,\xbb\xf0\n", /* Marked as UTF-8 */
};

TEST_EACH(other_bytes_are_not_taken_for_gbk, i, FS_COUNT(not_chinese))
{
    assert_contains(refusal_of(scratch_write("sounds.csv", not_chinese[i])),
                    "sounds.csv:2: expected text saved as UTF-8");
}

TEST(half_a_character_of_utf16_is_refused)
{
    assert_contains(refusal_of(scratch_write_bytes("sounds.csv", "n\0a\0m\0e", 7)),
                    "it starts as UTF-16 but is not");
}

TEST(a_workbook_is_named_as_one)
{
    assert_contains(refusal_of(scratch_write("skills.xlsx", "PK\3\4")), "save each sheet as CSV");
}
