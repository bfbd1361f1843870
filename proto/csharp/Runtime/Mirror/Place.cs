// A point on a path.
namespace Formshift
{
    struct Place
    {
        public readonly double X, Y, Z;

        public Place(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        internal Place Towards(Place goal, double share) =>
            new Place(X + (goal.X - X) * share, Y + (goal.Y - Y) * share, Z + (goal.Z - Z) * share);

        internal Place AtHeight(double y) => new Place(X, y, Z);
    }
}
