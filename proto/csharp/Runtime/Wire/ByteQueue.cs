// Bytes that are added at one end and taken from the other, in an array that is reused.
using System;

namespace Formshift
{
    sealed class ByteQueue
    {
        public byte[] Bytes { get; private set; } = new byte[1024];
        public int Start { get; private set; }
        public int Count { get; private set; }

        public void Add(byte value)
        {
            Reserve(1);
            Bytes[Start + Count++] = value;
        }

        public void Add(byte[] bytes, int start, int count)
        {
            Reserve(count);
            Buffer.BlockCopy(bytes, start, Bytes, Start + Count, count);
            Count += count;
        }

        public void Add(ArraySegment<byte> bytes) => Add(bytes.Array, bytes.Offset, bytes.Count);

        public ArraySegment<byte> All => new ArraySegment<byte>(Bytes, Start, Count);

        /// <summary>The bytes that it gives last until more are added.</summary>
        public ArraySegment<byte> Take(int count)
        {
            var taken = new ArraySegment<byte>(Bytes, Start, count);
            Start += count;
            Count -= count;
            return taken;
        }

        public void Clear() => Start = Count = 0;

        void Reserve(int more)
        {
            if (Start + Count + more <= Bytes.Length)
                return;
            // Half stays free, so that sliding the bytes down is rare.
            int wanted = 2 * (Count + more);
            byte[] target = wanted > Bytes.Length ? new byte[wanted] : Bytes;
            Buffer.BlockCopy(Bytes, Start, target, 0, Count);
            Bytes = target;
            Start = 0;
        }
    }
}
