#include "pack/encoding.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

#include "disk/file.h"

/* Replaces `text` if all of it is valid. Gives the number of bytes that were not converted. */
static size_t convert(fs_buffer *text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return text->size;
    fs_buffer converted = {0};
    char *in = (char *)text->data;
    size_t in_left = text->size;
    size_t out_left = 2 * text->size;
    char *out = (char *)fs_buffer_extend(&converted, out_left);
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    converted.size -= out_left;
    fs_buffer_free(in_left ? &converted : text);
    if (in_left == 0)
        *text = converted;
    return in_left;
}

/* Separators and digits are ASCII, so half of their bytes are zero, all on one side. */
static const char *unmarked_utf16_of(const fs_buffer *text)
{
    size_t zeros[2] = {0};
    for (size_t i = 0; i < text->size; i++)
        zeros[i % 2] += text->data[i] == 0;
    size_t side = zeros[1] > zeros[0];
    if (zeros[side] <= text->size / 16 || zeros[side] < 4 * zeros[1 - side])
        return NULL;
    return side ? "UTF-16LE" : "UTF-16BE";
}

static bool is_mostly_utf8(const fs_buffer *text)
{
    size_t high = 0;
    size_t in_sequences = 0;
    for (size_t i = 0; i < text->size; i++) {
        const uint8_t *at = text->data + i;
        high += at[0] >= 0x80;
        if (text->size - i >= 3 && at[0] >> 4 == 0xe && at[1] >> 6 == 2 && at[2] >> 6 == 2)
            in_sequences += 3;
    }
    return in_sequences > high / 2;
}

/* Nearly any bytes are valid GBK, "cafés" in Windows-1252 among them. Real Chinese keeps mostly to
 * GB 2312, where both bytes are high, and seldom has one character inside a Latin word. */
static bool looks_like_gbk(const fs_buffer *text)
{
    size_t likely = 0;
    size_t unlikely = 0;
    for (size_t i = 0; i + 1 < text->size; i++) {
        const uint8_t *at = text->data + i;
        if (at[0] < 0x80)
            continue;
        bool is_in_word = i > 0 && i + 2 < text->size && isalpha(at[-1]) && isalpha(at[2]);
        if (at[0] > 0xa0 && at[0] < 0xf8 && at[1] > 0xa0 && !is_in_word)
            likely++;
        else
            unlikely++;
        i++;
    }
    return likely > 0 && likely >= 2 * unlikely && !is_mostly_utf8(text);
}

bool fs_file_read_text(const char *path, fs_buffer *text, fs_error *error)
{
    if (!fs_file_read(path, text, error))
        return false;
    if (fs_bytes_start_with(fs_buffer_bytes(text), "PK\3\4") ||
        fs_bytes_start_with(fs_buffer_bytes(text), "\xd0\xcf\x11\xe0"))
        return fs_fail(error, "%s: this is a workbook or an archive; save each sheet as CSV", path);
    bool is_marked = fs_bytes_start_with(fs_buffer_bytes(text), "\xef\xbb\xbf") ||
                     fs_bytes_start_with(fs_buffer_bytes(text), "\xff\xfe") ||
                     fs_bytes_start_with(fs_buffer_bytes(text), "\xfe\xff");
    if (!fs_file_to_utf8(text, path, error))
        return false;
    const char *utf16 = is_marked ? NULL : unmarked_utf16_of(text);
    if (text->size == 0 || (utf16 && convert(text, utf16) == 0))
        return true;
    if (utf16)
        return fs_fail(error, "%s: it starts as UTF-16 but is not; save it as UTF-8", path);
    size_t left = convert(text, "UTF-8");
    if (left == 0 || (!is_marked && looks_like_gbk(text) && convert(text, "GB18030") == 0))
        return true;
    size_t line = 1;
    for (size_t i = 0; i < text->size - left; i++)
        line += text->data[i] == '\n';
    return fs_fail(error, "%s:%zu: expected text saved as UTF-8, UTF-16 or GBK; save it as UTF-8",
                   path, line);
}
