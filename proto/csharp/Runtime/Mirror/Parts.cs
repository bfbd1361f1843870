// The small things that the mirror holds. Their fields are as in the events that start them.
namespace Formshift
{
    /// <summary>What a channel is playing.</summary>
    public struct Clip
    {
        public string Name { get; internal set; }
        public string Action { get; internal set; }
        public int StartTick { get; internal set; }
        /// <summary>0 if it loops or holds.</summary>
        public int EndsTick { get; internal set; }
        public int SpeedPercent { get; internal set; }
        public int BlendMs { get; internal set; }
        public bool Looping { get; internal set; }
        public bool NoFx { get; internal set; }
    }

    /// <summary>A skill in use.</summary>
    public struct Cast
    {
        public string Skill { get; internal set; }
        /// <summary><c>cast</c>, <c>launch</c> or <c>land</c>.</summary>
        public string Phase { get; internal set; }
        public int Attack { get; internal set; }
        public int Section { get; internal set; }
        public int EndsTick { get; internal set; }
    }

    /// <summary>A status on an entity.</summary>
    public struct Status
    {
        public string Name { get; internal set; }
        public int By { get; internal set; }
        public int Stacks { get; internal set; }
        /// <summary>0 for never.</summary>
        public int EndsTick { get; internal set; }
    }

    /// <summary>A value that a director has stored.</summary>
    public struct StoredKey
    {
        public string Name { get; internal set; }
        public int Number { get; internal set; }
        public string Text { get; internal set; }
    }

    /// <summary>A flight, or a hit, ground or state GFX, that has not ended.</summary>
    public struct Gfx
    {
        public int Instance { get; internal set; }
        public int Entity { get; internal set; }
        public string Stage { get; internal set; }
        public string Path { get; internal set; }
        public string Hook { get; internal set; }
        public bool OnWeapon { get; internal set; }
        public int ScalePercent { get; internal set; }
        public int StartTick { get; internal set; }
        public int EndsTick { get; internal set; }
        public int X { get; internal set; }
        public int Z { get; internal set; }
        public int Attack { get; internal set; }
        /// <summary>The kind of a flight's path; empty for the other stages.</summary>
        public string Flight { get; internal set; }
        public int Target { get; internal set; }
        public int ToX { get; internal set; }
        public int ToZ { get; internal set; }
        public int SpeedMmPerS { get; internal set; }
        public int HeightMm { get; internal set; }
    }
}
