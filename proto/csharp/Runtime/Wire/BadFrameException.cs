// The server has sent something that the protocol does not allow.
using System;

namespace Formshift
{
    sealed class BadFrameException : Exception
    {
        public BadFrameException(string message) : base(message) { }
    }
}
