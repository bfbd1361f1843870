// Where to draw what the mirror holds, in this frame.
using System;

namespace Formshift
{
    public sealed partial class Client
    {
        /// <summary>Where to draw an entity: the own one as predicted, and others at the view clock.</summary>
        public DrawPose Pose(Entity entity) => new DrawPose(
            PlaceOf(entity), IsPredicted(entity) ? session.Prediction.Number(PredictedNumber.Facing) : entity.Facing);

        /// <summary>
        /// Where to draw a GFX: along its flight, at the feet of whom it hangs on, or where it began.
        /// </summary>
        public DrawPose GfxPose(Gfx gfx)
        {
            var start = new Place(gfx.X, 0, gfx.Z);
            Entity anchor = Room.Find(gfx.Stage == "state" ? gfx.Entity : gfx.Target);
            if (gfx.Stage != "fly")
                return anchor == null ? new DrawPose(start, 0) : Pose(anchor);
            Place goal = anchor == null ? new Place(gfx.ToX, 0, gfx.ToZ) : PlaceOf(anchor);
            double share = Clamp01((ViewTime - gfx.StartTick) / Math.Max(1, gfx.EndsTick - gfx.StartTick));
            Place place = gfx.Flight == "falling"
                ? goal.AtHeight(gfx.HeightMm * (1 - share))
                : start.Towards(goal, share).AtHeight(gfx.HeightMm * 4 * share * (1 - share));
            double turns = Math.Atan2(goal.X - start.X, goal.Z - start.Z) / (2 * Math.PI);
            return new DrawPose(place, (int)Math.Round((turns + 1) * Steering.FullTurn) % Steering.FullTurn);
        }

        Place PlaceOf(Entity entity)
        {
            if (!IsPredicted(entity))
                return entity.PlaceAt(ViewTime);
            Prediction own = session.Prediction;
            var from = new Place(own.Number(PredictedNumber.DrawnFromX), 0, own.Number(PredictedNumber.DrawnFromZ));
            var to = new Place(own.Number(PredictedNumber.DrawnToX), 0, own.Number(PredictedNumber.DrawnToZ));
            return from.Towards(to, Clamp01(session.Clocks.CommandTime - (CommandTick - 1)))
                .AtHeight(entity.HeightAt(ViewTime));
        }

        bool IsPredicted(Entity entity) => entity.Id == Welcome.Entity && session.Prediction.IsActive;

        static double Clamp01(double share) => Math.Max(0, Math.Min(1, share));
    }
}
