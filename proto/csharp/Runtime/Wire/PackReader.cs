// Reads msgpack in place. Every count is checked against the bytes that are left.
using System;

namespace Formshift
{
    enum PackKind { Nil, Bool, Number, Text, Array, Map, Extension }

    sealed class PackReader
    {
        readonly TextCache texts = new TextCache();
        byte[] bytes;
        int at, end;

        public void Open(ArraySegment<byte> value)
        {
            bytes = value.Array;
            at = value.Offset;
            end = at + value.Count;
        }

        /// <summary>Opens bytes that must be exactly one value.</summary>
        public void OpenWhole(ArraySegment<byte> value)
        {
            Open(value);
            Skip();
            if (at != end)
                throw new BadFrameException("bytes follow the value");
            Open(value);
        }

        /// <summary>What comes next. <c>bin</c> counts as text.</summary>
        public PackKind Kind
        {
            get
            {
                Need(1);
                byte tag = bytes[at];
                if (tag <= 0x7f || tag >= 0xe0 || (tag >= 0xca && tag <= 0xd3))
                    return PackKind.Number;
                if (tag <= 0x8f || tag >= 0xde)
                    return PackKind.Map;
                if (tag <= 0x9f || tag >= 0xdc)
                    return PackKind.Array;
                if (tag <= 0xbf || tag >= 0xd9 || (tag >= 0xc4 && tag <= 0xc6))
                    return PackKind.Text;
                if (tag == 0xc1)
                    throw new BadFrameException("the byte 0xc1 is not msgpack");
                return tag == 0xc0 ? PackKind.Nil : tag <= 0xc3 ? PackKind.Bool : PackKind.Extension;
            }
        }

        public bool ReadBool() => TagOf(PackKind.Bool, "true or false") == 0xc3;

        /// <summary>A number counts by its value, whatever its encoding.</summary>
        public int ReadInt()
        {
            double number = ReadNumber();
            if (!(number >= int.MinValue && number <= int.MaxValue) || number != Math.Floor(number))
                throw new BadFrameException("a number is not a whole one of 32 bits");
            return (int)number;
        }

        public string ReadText() => texts.Get(ReadBytes());

        public ArraySegment<byte> ReadBytes()
        {
            byte tag = TagOf(PackKind.Text, "text");
            ulong count = tag <= 0xbf ? tag & 0x1fu : ReadUnsigned(1 << (tag - (tag <= 0xc6 ? 0xc4 : 0xd9)));
            return new ArraySegment<byte>(bytes, Pass(count), (int)count);
        }

        /// <summary>Gives the count of its items.</summary>
        public int ReadArray() => ReadCount(TagOf(PackKind.Array, "an array"), 0xdc);

        /// <summary>Gives the count of its pairs.</summary>
        public int ReadMap() => ReadCount(TagOf(PackKind.Map, "a map"), 0xde);

        // It counts rather than recurses, so no depth can overflow the stack.
        public void Skip(long count = 1)
        {
            for (; count > 0; count--)
            {
                switch (Kind)
                {
                    case PackKind.Array: count += ReadArray(); break;
                    case PackKind.Map: count += 2L * ReadMap(); break;
                    case PackKind.Number: ReadNumber(); break;
                    case PackKind.Text: ReadBytes(); break;
                    case PackKind.Extension: throw new BadFrameException("the protocol has no ext types");
                    default: at++; break;
                }
            }
        }

        double ReadNumber()
        {
            byte tag = TagOf(PackKind.Number, "a number");
            if (tag <= 0x7f || tag >= 0xe0)
                return unchecked((sbyte)tag);
            if (tag == 0xca)
                return BitConverter.ToSingle(BitConverter.GetBytes((uint)ReadUnsigned(4)), 0);
            if (tag == 0xcb)
                return BitConverter.Int64BitsToDouble(unchecked((long)ReadUnsigned(8)));
            int size = 1 << (tag & 3), spareBits = 64 - 8 * size;
            ulong bits = ReadUnsigned(size);
            return tag <= 0xcf ? (double)bits : unchecked((long)(bits << spareBits)) >> spareBits;
        }

        int ReadCount(byte tag, byte tagOf16Bits)
        {
            ulong count = tag < tagOf16Bits ? tag & 0x0fu : ReadUnsigned(tag == tagOf16Bits ? 2 : 4);
            Need(count);
            return (int)count;
        }

        byte TagOf(PackKind kind, string name)
        {
            if (Kind != kind)
                throw new BadFrameException("expected " + name);
            return bytes[at++];
        }

        ulong ReadUnsigned(int size)
        {
            ulong value = 0;
            for (int i = Pass((ulong)size); i < at; i++)
                value = value << 8 | bytes[i];
            return value;
        }

        int Pass(ulong count)
        {
            Need(count);
            at += (int)count;
            return at - (int)count;
        }

        void Need(ulong count)
        {
            if (count > (ulong)(end - at))
                throw new BadFrameException("a value is cut short");
        }
    }
}
