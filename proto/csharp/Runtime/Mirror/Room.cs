// The mirror of the room.
using System;
using System.Collections.Generic;

namespace Formshift
{
    /// <summary>The room as it is after the last event. Each handler sees it with its own event applied.</summary>
    public sealed class Room
    {
        internal readonly Dictionary<int, Entity> EntitiesById = new Dictionary<int, Entity>();
        internal readonly Dictionary<int, Gfx> GfxByInstance = new Dictionary<int, Gfx>();
        internal readonly Dictionary<string, StoredKey> KeysByName = new Dictionary<string, StoredKey>();
        // Stands in for an entity that is not there, so that what is said of it is lost.
        readonly Entity nobody;

        internal Room(Events events, Rows rows)
        {
            nobody = new Entity(this, 0);
            RowFollower.Attach(this, rows);
            EventFollower.Attach(this, events);
        }

        /// <summary>The last tick that has arrived whole.</summary>
        public int Tick { get; internal set; }
        public int TickHz { get; internal set; } = 60;
        /// <summary>The rules that a client is sent, shaped like a pack.</summary>
        public RuleNode Rules { get; internal set; } = RuleNode.Missing;

        public Dictionary<int, Entity>.ValueCollection Entities => EntitiesById.Values;
        public Dictionary<int, Gfx>.ValueCollection Gfx => GfxByInstance.Values;
        public IReadOnlyDictionary<string, StoredKey> Keys => KeysByName;

        /// <summary>Null if there is no such entity.</summary>
        public Entity Find(int id)
        {
            Entity entity;
            return EntitiesById.TryGetValue(id, out entity) ? entity : null;
        }

        internal Entity this[int id] => Find(id) ?? nobody;

        internal Dictionary<string, StoredKey> KeysOf(int id) => id == 0 ? KeysByName : this[id].KeysByName;

        internal int TicksOf(int ms) => (int)Math.Ceiling(ms * (double)TickHz / 1000);

        internal void Clear()
        {
            EntitiesById.Clear();
            GfxByInstance.Clear();
            KeysByName.Clear();
        }
    }
}
