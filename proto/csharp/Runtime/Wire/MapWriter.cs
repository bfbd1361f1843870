// Writes the one shape that a client sends: a msgpack map with an `op`. A null value is left out.
using System;

namespace Formshift
{
    sealed class MapWriter
    {
        // Always a map16, so that the count can grow in place.
        const int HeaderBytes = 3;

        readonly ByteQueue output = new ByteQueue();
        byte[] utf8 = new byte[256];

        public ArraySegment<byte> Bytes => output.All;

        public MapWriter Begin(string op)
        {
            output.Clear();
            WriteTagged(0xde, 0, HeaderBytes - 1);
            return Add("op", op);
        }

        /// <summary>Goes on with a map that was written earlier.</summary>
        public MapWriter Reopen(ArraySegment<byte> map)
        {
            output.Clear();
            output.Add(map);
            return this;
        }

        public MapWriter Add(string key, int? value)
        {
            if (value == null)
                return this;
            WriteKey(key);
            int number = value.Value;
            if (number >= -32 && number <= 127)
                WriteTagged(number, 0, 0);
            else if (number >= 0 && number <= ushort.MaxValue)
                WriteTagged(0xcd, number, 2);
            else
                WriteTagged(0xd2, number, 4);
            return this;
        }

        public MapWriter Add(string key, bool? value)
        {
            if (value == null)
                return this;
            WriteKey(key);
            WriteTagged(value.Value ? 0xc3 : 0xc2, 0, 0);
            return this;
        }

        public MapWriter Add(string key, string value)
        {
            if (value == null)
                return this;
            WriteKey(key);
            WriteText(value);
            return this;
        }

        public MapWriter Add(string key, string[] values)
        {
            if (values == null)
                return this;
            WriteKey(key);
            WriteTagged(0xdd, values.Length, 4);
            foreach (string value in values)
                WriteText(value);
            return this;
        }

        void WriteKey(string key)
        {
            output.Bytes[HeaderBytes - 1]++;
            WriteText(key);
        }

        void WriteText(string text)
        {
            int size = TextCache.Utf8.GetByteCount(text);
            if (output.Count + size > Frames.BytesMax)
                throw new ArgumentException($"text of {size} bytes does not fit in a frame of {Frames.BytesMax}");
            if (size > utf8.Length)
                utf8 = new byte[size];
            TextCache.Utf8.GetBytes(text, 0, text.Length, utf8, 0);
            if (size < 32)
                WriteTagged(0xa0 | size, 0, 0);
            else
                WriteTagged(0xda, size, 2);
            output.Add(utf8, 0, size);
        }

        void WriteTagged(int tag, int value, int size)
        {
            output.Add((byte)(tag & 0xff));
            while (size-- > 0)
                output.Add((byte)(value >> 8 * size & 0xff));
        }
    }
}
