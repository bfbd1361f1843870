// Collects the frames of a tick or a snapshot, and gives its items in their true order: rows first.
using System.Collections.Generic;

namespace Formshift
{
    sealed class Batch
    {
        const int SizeMax = 1 << 23;

        struct PrivateItem
        {
            public int Position;
            public Item Item;
        }

        readonly List<Item> rows = new List<Item>(), shared = new List<Item>();
        readonly List<PrivateItem> privates = new List<PrivateItem>();
        readonly List<Value> values = new List<Value>();
        int rowsTaken, sharedTaken, privatesTaken;
        bool hasBegun, hasEventFrame;

        public int Tick { get; private set; }
        public bool IsSnapshot => !hasEventFrame;
        public bool IsWhole { get; set; }
        /// <summary>The last <c>seq</c> applied, or 0 if this tick does not say.</summary>
        public int AppliedSeq { get; private set; }

        public void Clear()
        {
            rows.Clear();
            shared.Clear();
            privates.Clear();
            values.Clear();
            rowsTaken = sharedTaken = privatesTaken = AppliedSeq = 0;
            hasBegun = hasEventFrame = IsWhole = false;
        }

        public void BeginFrame(int tick, bool hasRows)
        {
            if (hasBegun && (tick != Tick || (hasRows && hasEventFrame)))
                throw new BadFrameException($"tick {Tick} has no last frame");
            if (rows.Count + shared.Count + privates.Count + values.Count > SizeMax)
                throw new BadFrameException($"tick {Tick} has more than {SizeMax} values");
            hasBegun = true;
            Tick = tick;
            hasEventFrame = !hasRows;
        }

        public void ReadRow(PackReader reader, Layouts layouts, List<string> names) =>
            rows.Add(layouts.Read(reader, Layouts.ReadArrayOfAtLeast(reader, 2), names, values));

        public void ReadShared(PackReader reader, Layouts layouts, List<string> names) =>
            shared.Add(layouts.Read(reader, Layouts.ReadArrayOfAtLeast(reader, 2), names, values));

        public void ReadPrivate(PackReader reader, Layouts layouts, List<string> names)
        {
            if (reader.Kind == PackKind.Number)
            {
                AppliedSeq = reader.ReadInt();
                return;
            }
            int count = Layouts.ReadArrayOfAtLeast(reader, 3);
            int position = reader.ReadInt();
            Item item = layouts.Read(reader, count - 1, names, values);
            privates.Add(new PrivateItem { Position = position, Item = item });
        }

        public bool TryTakeRow(out Item item, out Fields fields)
        {
            bool hasRow = rowsTaken < rows.Count;
            item = hasRow ? rows[rowsTaken++] : default(Item);
            fields = new Fields(values, item.FirstValue);
            return hasRow;
        }

        public bool TryTakeEvent(out Item item, out Fields fields)
        {
            bool hasShared = sharedTaken < shared.Count, hasPrivate = privatesTaken < privates.Count;
            if (hasPrivate && (!hasShared || privates[privatesTaken].Position <= sharedTaken))
                item = privates[privatesTaken++].Item;
            else
                item = hasShared ? shared[sharedTaken++] : default(Item);
            fields = new Fields(values, item.FirstValue);
            return hasShared || hasPrivate;
        }
    }
}
