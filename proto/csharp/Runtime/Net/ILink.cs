// One connection, as a session sees it. No call may block.
using System;

namespace Formshift
{
    enum LinkState { Connecting, Open, Ended }

    interface ILink
    {
        LinkState State { get; }
        /// <summary>Why it ended. All that it received can still be taken.</summary>
        string ErrorCode { get; }
        string ErrorMessage { get; }

        void Send(ArraySegment<byte> frame);
        /// <summary>Appends what has arrived.</summary>
        void Receive(ByteQueue input);
        /// <summary>Ends it, once what was sent has gone out.</summary>
        void Close();
    }
}
