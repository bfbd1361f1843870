// Makes sense of one connection's frames, one at a time. It does no I/O and calls nobody.
using System;
using System.Collections.Generic;

namespace Formshift
{
    enum Decoded { Nothing, Welcome, Ping, Pong, Draining, Result, Error, Rules, PredictionRules, OwnState, Batch }

    sealed class Decoder
    {
        const int PartsBytesMax = 64 << 20, NamesBytesMax = 16 << 20;
        const int TickLast = 0, TickMore = 1, Private = 2, Strings = 3;
        const int SnapshotLast = 4, SnapshotMore = 5, OwnState = 6;

        readonly PackReader reader = new PackReader();
        readonly Layouts events = new Layouts(Events.Shapes), rows = new Layouts(Rows.Shapes);
        readonly List<string> names = new List<string>();
        readonly List<Value> messageValues = new List<Value>();
        readonly ByteQueue rulesParts = new ByteQueue(), predictionParts = new ByteQueue();
        int namesBytes;

        public readonly Batch Batch = new Batch();

        // What the last frame held, as Read says.
        public Fields Message => new Fields(messageValues, 0);
        public ArraySegment<byte> Bytes { get; private set; }
        public RuleNode Rules { get; private set; }

        public void Reset()
        {
            names.Clear();
            namesBytes = 0;
            rulesParts.Clear();
            predictionParts.Clear();
            Batch.Clear();
        }

        public Decoded Read(ArraySegment<byte> frame)
        {
            reader.OpenWhole(frame);
            if (reader.Kind == PackKind.Array)
                return ReadArrayFrame();
            switch (Seek(frame, "op").ReadText())
            {
                case "welcome": return ReadMessage(frame, Welcome.Schema, Decoded.Welcome);
                case "ping": return ReadMessage(frame, Ping.Schema, Decoded.Ping);
                case "pong": return ReadMessage(frame, Pong.Schema, Decoded.Pong);
                case "draining": return ReadMessage(frame, DrainNotice.Schema, Decoded.Draining);
                case "result": return ReadMessage(frame, MatchResult.Schema, Decoded.Result);
                case "error": return ReadMessage(frame, Error.Schema, Decoded.Error);
                case "layouts":
                    events.Load(Seek(frame, "events"));
                    rows.Load(Seek(frame, "rows"));
                    return Decoded.Nothing;
                case "rules":
                    if (!ReadPart(frame, rulesParts))
                        return Decoded.Nothing;
                    reader.OpenWhole(Bytes);
                    Rules = RuleNode.Read(reader, 0);
                    return Decoded.Rules;
                case "prediction": return ReadPart(frame, predictionParts) ? Decoded.PredictionRules : Decoded.Nothing;
                default: return Decoded.Nothing;
            }
        }

        PackReader Seek(ArraySegment<byte> map, string key)
        {
            reader.Open(map);
            for (int left = reader.ReadMap(); left > 0; left--)
            {
                if (reader.ReadText() == key)
                    return reader;
                reader.Skip();
            }
            throw new BadFrameException($"a message has no {key}");
        }

        Decoded ReadMessage(ArraySegment<byte> frame, Shape shape, Decoded kind)
        {
            messageValues.Clear();
            shape.AddBlanks(messageValues);
            reader.Open(frame);
            for (int left = reader.ReadMap(); left > 0; left--)
            {
                int index = shape.IndexOf(reader.ReadText());
                if (index < 0 || reader.Kind == PackKind.Nil)
                    reader.Skip();
                else if (reader.Kind == PackKind.Text)
                    messageValues[index] = new Value { Text = reader.ReadText() };
                else if (reader.Kind == PackKind.Bool)
                    messageValues[index] = new Value { Number = reader.ReadBool() ? 1 : 0 };
                else
                    messageValues[index] = new Value { Number = reader.ReadInt() };
            }
            return kind;
        }

        bool ReadPart(ArraySegment<byte> frame, ByteQueue parts)
        {
            parts.Add(Seek(frame, "part").ReadBytes());
            if (parts.Count > PartsBytesMax)
                throw new BadFrameException($"the rules are more than {PartsBytesMax} bytes");
            if (!Seek(frame, "last").ReadBool())
                return false;
            Bytes = parts.Take(parts.Count);
            return true;
        }

        Decoded ReadArrayFrame()
        {
            int left = Layouts.ReadArrayOfAtLeast(reader, 1) - 2;
            int kind = reader.ReadInt();
            if (kind < TickLast || kind > OwnState)
                return Decoded.Nothing;
            int number = reader.ReadInt();
            if (kind == Strings)
            {
                ReadStrings(number, left);
                return Decoded.Nothing;
            }
            if (kind == OwnState)
            {
                Bytes = reader.ReadBytes();
                return Decoded.OwnState;
            }
            bool hasRows = kind == SnapshotLast || kind == SnapshotMore;
            Batch.BeginFrame(number, hasRows);
            for (; left > 0; left--)
            {
                if (kind == Private)
                    Batch.ReadPrivate(reader, events, names);
                else if (hasRows)
                    Batch.ReadRow(reader, rows, names);
                else
                    Batch.ReadShared(reader, events, names);
            }
            Batch.IsWhole = kind != Private && kind != TickMore && kind != SnapshotMore;
            return Batch.IsWhole ? Decoded.Batch : Decoded.Nothing;
        }

        void ReadStrings(int first, int count)
        {
            if (first < 0 || first > names.Count)
                throw new BadFrameException($"strings start at {first}, but the table has {names.Count}");
            for (int index = first; index < first + count; index++)
            {
                string name = reader.ReadText();
                // Missed ticks may bring again what the table began with.
                if (index < names.Count)
                    continue;
                names.Add(name);
                namesBytes += 1 + name.Length;
            }
            if (namesBytes > NamesBytesMax)
                throw new BadFrameException($"the string table is more than {NamesBytesMax} bytes");
        }
    }
}
