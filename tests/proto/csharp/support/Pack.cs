// Msgpack for scripted servers, always in its longest encodings, which the real server does not use.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Formshift;

static class Pack
{
    sealed class Pairs
    {
        public object[] Items;
    }

    public static object[] A(params object[] items) => items;
    public static object Map(params object[] keysAndValues) => new Pairs { Items = keysAndValues };
    public static object Op(string op, params object[] keysAndValues) =>
        Map(A("op", op).Concat(keysAndValues).ToArray());

    public static byte[] Hex(string hex) => hex.Split(' ').Select(pair => Convert.ToByte(pair, 16)).ToArray();
    public static byte[] Framed(byte[] body) => BigEndian(body.Length).Concat(body).ToArray();

    public static byte[] Encode(object value)
    {
        if (value == null)
            return Hex("c0");
        if (value is bool)
            return Hex((bool)value ? "c3" : "c2");
        if (value is int)
            return Hex("d3").Concat(BitConverter.GetBytes((long)(int)value).Reverse()).ToArray();
        if (value is double)
            return Hex("cb").Concat(BitConverter.GetBytes((double)value).Reverse()).ToArray();
        if (value is string)
            return Hex("db").Concat(Framed(Encoding.UTF8.GetBytes((string)value))).ToArray();
        if (value is byte[])
            return Hex("c6").Concat(Framed((byte[])value)).ToArray();
        object[] items = (value as Pairs)?.Items ?? (object[])value;
        return Hex(value is Pairs ? "df" : "dd").Concat(BigEndian(value is Pairs ? items.Length / 2 : items.Length))
            .Concat(items.SelectMany(Encode)).ToArray();
    }

    public static RuleNode Decode(byte[] bytes)
    {
        var reader = new PackReader();
        reader.OpenWhole(new ArraySegment<byte>(bytes));
        return RuleNode.Read(reader, 0);
    }

    public static List<RuleNode> WithOp(IEnumerable<byte[]> frames, string op) =>
        frames.Select(Decode).Where(map => map["op"].Text == op).ToList();

    static IEnumerable<byte> BigEndian(int number) => BitConverter.GetBytes(number).Reverse();
}
