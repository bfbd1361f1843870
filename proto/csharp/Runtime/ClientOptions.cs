// Where to connect, and what to ask for in the join.
using System;

namespace Formshift
{
    /// <summary>Only <see cref="Room"/> is required. What is null is left out of the join.</summary>
    public sealed class ClientOptions
    {
        public string Host = "127.0.0.1";
        public int Port = 7777;
        /// <summary>Connect with TLS. The system must trust the certificate for <see cref="Host"/>.</summary>
        public bool Tls;
        /// <summary>Connect with TLS, and trust only the certificate with this fingerprint, in hex.</summary>
        public string CertificateSha256;

        public string Room;
        /// <summary>Shown to everyone.</summary>
        public string Name;
        /// <summary><c>player</c>, <c>spectator</c> or <c>director</c>.</summary>
        public string Role;
        public string Ticket;
        public string Pack;
        public string Map;
        /// <summary>If this join makes the room: whether it reloads when its pack changes.</summary>
        public bool? Live;
        /// <summary>An earlier client's <see cref="Formshift.Welcome.Resume"/>, to take its entity over.</summary>
        public string Resume;
        /// <summary>Presentation events to do without, such as <c>sfx</c>.</summary>
        public string[] Omit;
        /// <summary>Use the native predictor, if it is there.</summary>
        public bool Predict = true;

        internal bool UsesTls => Tls || CertificateSha256 != null;

        internal ClientOptions CheckedCopy()
        {
            if (string.IsNullOrEmpty(Room) || string.IsNullOrEmpty(Host))
                throw new ArgumentException("a Room and a Host are required");
            if (Port < 1 || Port > ushort.MaxValue)
                throw new ArgumentException($"Port is {Port}, and must be 1 to {ushort.MaxValue}");
            var copy = (ClientOptions)MemberwiseClone();
            copy.Omit = (string[])Omit?.Clone();
            string pin = copy.CertificateSha256 = CertificateSha256?.Replace(":", "").ToUpperInvariant();
            if (pin != null && (pin.Length != 64 || !Array.TrueForAll(pin.ToCharArray(), Uri.IsHexDigit)))
                throw new ArgumentException("CertificateSha256 must be 64 hex digits");
            return copy;
        }
    }
}
