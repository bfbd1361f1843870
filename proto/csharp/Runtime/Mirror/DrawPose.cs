// Where to draw something. UnityEngine has a Pose of its own.
namespace Formshift
{
    /// <summary>A point in millimetres, with Y up, and the way that it faces.</summary>
    public struct DrawPose
    {
        public readonly double X, Y, Z;
        /// <summary>In hundredths of a degree: 0 faces +Z, and 9000 faces +X.</summary>
        public readonly int Facing;

        internal DrawPose(Place place, int facing)
        {
            X = place.X;
            Y = place.Y;
            Z = place.Z;
            Facing = facing;
        }
    }
}
