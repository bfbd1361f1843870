// Turns UTF-8 into strings, and remembers short ones, so that repeated names make no garbage.
using System;
using System.Text;

namespace Formshift
{
    sealed class TextCache
    {
        const int CachedBytesMax = 64;

        public static readonly UTF8Encoding Utf8 = new UTF8Encoding(false, true);

        readonly string[] slots = new string[1024];

        public string Get(ArraySegment<byte> bytes)
        {
            if (bytes.Count > CachedBytesMax)
                return Decode(bytes);
            uint hash = 0;
            for (int i = 0; i < bytes.Count; i++)
                hash = unchecked(hash * 31 + bytes.Array[bytes.Offset + i]);
            uint slot = hash % (uint)slots.Length;
            if (!IsSameAscii(slots[slot], bytes))
                slots[slot] = Decode(bytes);
            return slots[slot];
        }

        static bool IsSameAscii(string text, ArraySegment<byte> bytes)
        {
            if (text == null || text.Length != bytes.Count)
                return false;
            for (int i = 0; i < text.Length; i++)
                if (text[i] >= 0x80 || text[i] != bytes.Array[bytes.Offset + i])
                    return false;
            return true;
        }

        static string Decode(ArraySegment<byte> bytes)
        {
            try
            {
                return Utf8.GetString(bytes.Array, bytes.Offset, bytes.Count);
            }
            catch (DecoderFallbackException)
            {
                throw new BadFrameException("text is not UTF-8");
            }
        }
    }
}
