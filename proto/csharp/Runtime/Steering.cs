// Turns the direction that a game gives each frame into as few moves as will do.
using System;

namespace Formshift
{
    sealed class Steering
    {
        public const int FullTurn = 36000;

        readonly Client client;
        int wantedDir, wantedPercent, sentDir, sentPercent, sentSeq, sentTick;
        bool mustSendAgain;

        public Steering(Client client)
        {
            this.client = client;
            // The server stops an entity that dies or loses its connection, though the key is still down.
            client.Events.Revived += e => mustSendAgain |= e.Entity == client.Welcome.Entity && sentPercent > 0;
            client.StateChanged += state => mustSendAgain |= state == ClientState.Resuming && sentPercent > 0;
        }

        public void Want(int? dir, int speedPercent)
        {
            wantedPercent = dir == null ? 0 : Math.Max(0, Math.Min(100, speedPercent));
            wantedDir = wantedPercent == 0 ? 0 : (dir.Value % FullTurn + FullTurn) % FullTurn;
            SendChange();
        }

        /// <summary>For a command that the server has dropped.</summary>
        public void Withdraw(int seq) => mustSendAgain |= seq != 0 && seq == sentSeq;

        /// <summary>Only a tick's last direction matters, so a second change waits for the next tick.</summary>
        public void SendChange()
        {
            bool isChange = wantedDir != sentDir || wantedPercent != sentPercent || mustSendAgain;
            if (!isChange || client.State != ClientState.Joined || client.Own?.IsAlive != true ||
                client.CommandTick == sentTick)
                return;
            int seq = client.Move(wantedPercent == 0 ? (int?)null : wantedDir, wantedPercent);
            if (seq == 0)
                return;
            sentDir = wantedDir;
            sentPercent = wantedPercent;
            sentSeq = seq;
            sentTick = client.CommandTick;
            mustSendAgain = false;
        }
    }
}
