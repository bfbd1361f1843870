// Between formshift's units and Unity's. Both have Y up, and turn from +Z towards +X.
using UnityEngine;

namespace Formshift.Samples
{
    public static class Units
    {
        public static float ToMetres(double mm) => (float)(mm / 1000);

        public static Vector3 ToUnity(double x, double y, double z) =>
            new Vector3(ToMetres(x), ToMetres(y), ToMetres(z));

        public static Vector3 ToUnity(this DrawPose pose) => ToUnity(pose.X, pose.Y, pose.Z);

        /// <summary>From hundredths of a degree.</summary>
        public static Quaternion ToRotation(int facing) => Quaternion.Euler(0, facing / 100f, 0);

        /// <summary>To hundredths of a degree, 0 to 35999; null if it points nowhere along the ground.</summary>
        public static int? ToAngle(Vector3 direction)
        {
            if (direction.x == 0 && direction.z == 0)
                return null;
            return (Mathf.RoundToInt(Mathf.Atan2(direction.x, direction.z) * Mathf.Rad2Deg * 100) + 36000) % 36000;
        }
    }
}
