// Frames on TCP: a 4-byte big-endian length, then that many bytes.
using System;

namespace Formshift
{
    static class Frames
    {
        public const int BytesMax = 16384;
        const int PrefixBytes = 4;

        public static void Write(ByteQueue output, ArraySegment<byte> frame)
        {
            for (int i = PrefixBytes - 1; i >= 0; i--)
                output.Add((byte)(frame.Count >> 8 * i & 0xff));
            output.Add(frame);
        }

        /// <summary>False until a whole frame has come.</summary>
        public static bool TryTake(ByteQueue input, out ArraySegment<byte> frame)
        {
            frame = default(ArraySegment<byte>);
            if (input.Count < PrefixBytes)
                return false;
            long size = 0;
            for (int i = 0; i < PrefixBytes; i++)
                size = size << 8 | input.Bytes[input.Start + i];
            if (size > BytesMax)
                throw new BadFrameException($"a frame is {size} bytes; the limit is {BytesMax}");
            if (input.Count < PrefixBytes + size)
                return false;
            input.Take(PrefixBytes);
            frame = input.Take((int)size);
            return true;
        }
    }
}
