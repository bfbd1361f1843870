// One entity of the mirror.
using System;
using System.Collections.Generic;

namespace Formshift
{
    /// <summary>A player, NPC or pickup, as it is after the last event. A snapshot replaces every one.</summary>
    public sealed class Entity
    {
        internal const int ChannelCount = 3;

        readonly Room room;
        internal readonly Trail Trail = new Trail();
        internal readonly Secrets Secrets = new Secrets();
        internal readonly Clip?[] Clips = new Clip?[ChannelCount];
        internal readonly Dictionary<string, Status> StatusesByName = new Dictionary<string, Status>();
        internal readonly Dictionary<string, StoredKey> KeysByName = new Dictionary<string, StoredKey>();
        internal readonly HashSet<string> Hidden = new HashSet<string>();
        internal readonly List<string> Sounds = new List<string>();
        internal int AttackReadyTick;
        int phaseEndsTick;

        internal Entity(Room room, int id)
        {
            this.room = room;
            Id = id;
        }

        public int Id { get; }
        public string Name { get; internal set; }
        /// <summary>The game's own id for whoever steers it, or empty.</summary>
        public string Player { get; internal set; }
        /// <summary><c>player</c>, <c>npc</c> or <c>matter</c>.</summary>
        public string Kind { get; internal set; }
        /// <summary>Its row of <c>npcs</c> or <c>matter</c>, or empty.</summary>
        public string Row { get; internal set; }
        public int Team { get; internal set; }
        public int Hp { get; internal set; }
        public int MaxHp { get; internal set; }
        public bool IsAlive => Hp > 0;
        /// <summary>When a dead player or taken matter comes back; 0 for never, and for an NPC.</summary>
        public int ReviveTick { get; internal set; }
        public bool IsFrozen { get; internal set; }
        /// <summary>In hundredths of a degree: 0 faces +Z, and 9000 faces +X.</summary>
        public int Facing { get; internal set; }

        /// <summary>The form whose attack and speed apply.</summary>
        public string Form { get; internal set; }
        /// <summary>The form being entered, or empty.</summary>
        public string TargetForm { get; internal set; } = "";
        /// <summary><c>idle</c>, <c>windup</c>, <c>switching</c> or <c>recovery</c>.</summary>
        public string Phase { get; internal set; } = "idle";

        /// <summary>When the phase ends; for <c>idle</c>, when the cooldown does, or 0 once it has.</summary>
        public int PhaseEndsTick
        {
            get { return phaseEndsTick > room.Tick || Phase != "idle" ? phaseEndsTick : 0; }
            internal set { phaseEndsTick = value; }
        }

        public Cast? Cast { get; internal set; }
        public string Stance { get; internal set; } = "stand";
        /// <summary>When it stands again, or 0.</summary>
        public int StanceEndsTick { get; internal set; }
        /// <summary>The row of <c>models</c> to draw, or empty.</summary>
        public string Model { get; internal set; }
        public int Shape { get; internal set; }
        /// <summary>The row of <c>weapons</c> that it wields, or empty.</summary>
        public string Weapon { get; internal set; } = "";
        public bool IsWeaponVisible { get; internal set; }
        public int FlipbookFrame { get; internal set; }
        /// <summary>How far above its feet its nameplate hangs.</summary>
        public int AnchorMm { get; internal set; }

        public Dictionary<string, Status>.ValueCollection Statuses => StatusesByName.Values;
        public IReadOnlyDictionary<string, StoredKey> Keys => KeysByName;
        public IReadOnlyCollection<string> HiddenSubmeshes => Hidden;
        public IReadOnlyList<string> LoopingSounds => Sounds;

        /// <summary>What plays on a channel: 0 upper, 1 lower, 2 wound.</summary>
        public Clip? ClipOn(int channel)
        {
            int endsTick = Clips[channel]?.EndsTick ?? 0;
            return endsTick == 0 || endsTick > room.Tick ? Clips[channel] : null;
        }

        /// <summary>Where it is at the end of a tick, or between two. It remembers about a second.</summary>
        internal Place PlaceAt(double tick) => Trail.At(tick, room.TickHz).AtHeight(HeightAt(tick));

        internal double HeightAt(double tick)
        {
            RuleNode stance = room.Rules["stances"][Stance];
            if (StanceEndsTick == 0)
                return stance["height_mm"].Int;
            double shareLeft = (StanceEndsTick - tick) / Math.Max(1, room.TicksOf(stance["duration_ms"].Int));
            return stance["height_mm"].Int * Math.Max(0, 4 * shareLeft * (1 - shareLeft));
        }
    }
}
