// An entity's exact path over the last second, so that it can be drawn behind the newest tick.
using System;
using System.Collections.Generic;

namespace Formshift
{
    /// <summary>A stretch at one velocity, from the end of a tick.</summary>
    struct Leg
    {
        public int Tick, X, Z, Vx, Vz, XRemainder, ZRemainder;
        /// <summary>The entity was put here, so it must not be drawn on the way.</summary>
        public bool IsJump;
    }

    sealed class Trail
    {
        readonly List<Leg> legs = new List<Leg>();

        public void Add(Leg leg, int tickHz)
        {
            int last = legs.Count - 1;
            if (last >= 0 && legs[last].Tick == leg.Tick)
            {
                leg.IsJump |= legs[last].IsJump;
                legs.RemoveAt(last);
            }
            legs.Add(leg);
            while (legs.Count > 1 && legs[1].Tick < leg.Tick - tickHz)
                legs.RemoveAt(0);
        }

        public Place At(double time, int tickHz)
        {
            double tick = Math.Floor(time);
            Leg next = LegAt(tick + 1);
            Place from = Along(LegAt(tick), tick, tickHz);
            if (next.IsJump && next.Tick == tick + 1)
                return from;
            return from.Towards(Along(next, tick + 1, tickHz), time - tick);
        }

        Leg LegAt(double tick)
        {
            int index = legs.Count - 1;
            while (index > 0 && legs[index].Tick > tick)
                index--;
            return legs[index];
        }

        static Place Along(Leg leg, double tick, int tickHz)
        {
            double ticks = Math.Max(0, tick - leg.Tick);
            return new Place(leg.X + Math.Floor((leg.XRemainder + leg.Vx * ticks) / tickHz), 0,
                             leg.Z + Math.Floor((leg.ZRemainder + leg.Vz * ticks) / tickHz));
        }
    }
}
