// What only an entity's owner and directors are told of it.
using System;
using System.Collections.Generic;

namespace Formshift
{
    sealed class Secrets
    {
        public readonly HashSet<string> UnlockedForms = new HashSet<string>();
        public readonly Dictionary<string, int> SkillReadyTicks = new Dictionary<string, int>();
        public string BufferedForm = "";
        public int WindupDeltaMs, CooldownDeltaMs, CostDiscountPercent;
        /// <summary>The last <c>seq</c> that the snapshot includes.</summary>
        public int SnapshotSeq;
        public int EnergyTick, Energy, EnergyRemainder, RegenPerS, MaxEnergy;

        public int EnergyAt(int tick, int tickHz)
        {
            if (Energy >= MaxEnergy)
                return Energy;
            long gained = (EnergyRemainder + (long)RegenPerS * Math.Max(0, tick - EnergyTick)) / tickHz;
            return (int)Math.Min(MaxEnergy, Energy + gained);
        }
    }
}
