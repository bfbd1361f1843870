// Collects the frames of a tick or a snapshot, and gives its items in their true order.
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

        readonly List<Item> shared = new List<Item>();
        readonly List<PrivateItem> privates = new List<PrivateItem>();
        readonly List<Value> values = new List<Value>();
        int sharedTaken, privatesTaken;
        bool hasBegun;

        public int Tick { get; private set; }
        public bool IsSnapshot { get; private set; }
        public bool IsWhole { get; set; }
        /// <summary>The last <c>seq</c> applied, or 0 if this tick does not say.</summary>
        public int AppliedSeq { get; private set; }

        public void Clear()
        {
            shared.Clear();
            privates.Clear();
            values.Clear();
            sharedTaken = privatesTaken = AppliedSeq = 0;
            hasBegun = IsWhole = false;
        }

        public void BeginFrame(int tick, bool isSnapshot)
        {
            if (hasBegun && (tick != Tick || isSnapshot != IsSnapshot))
                throw new BadFrameException($"tick {Tick} has no last frame");
            if (shared.Count + privates.Count + values.Count > SizeMax)
                throw new BadFrameException($"tick {Tick} has more than {SizeMax} values");
            hasBegun = true;
            Tick = tick;
            IsSnapshot = isSnapshot;
        }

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

        public bool TryTake(out Item item, out Fields fields)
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
