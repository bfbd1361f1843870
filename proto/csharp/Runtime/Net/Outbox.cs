// The commands that the server has not acknowledged, kept to be sent again after a drop.
using System;
using System.Collections.Generic;

namespace Formshift
{
    struct Command
    {
        public int Seq;
        /// <summary>The entity that it is aimed at, or 0.</summary>
        public int Target;
        public bool IsAttack, IsStamped;
        public int Size;
    }

    sealed class Outbox
    {
        // With their stamps, all of them at once stay within what the server lets wait.
        const int PlayerBytesMax = 12 << 10, DirectorBytesMax = 768 << 10, StampBytesMax = 36;

        readonly Queue<Command> commands = new Queue<Command>();
        readonly ByteQueue maps = new ByteQueue();

        public int Count => commands.Count;
        public int OldestSeq => commands.Peek().Seq;

        public bool HasRoom(int size, bool isPlayer) =>
            maps.Count + size + StampBytesMax * (Count + 1) <= (isPlayer ? PlayerBytesMax : DirectorBytesMax);

        public void Add(Command command, ArraySegment<byte> map)
        {
            command.Size = map.Count;
            commands.Enqueue(command);
            maps.Add(map);
        }

        /// <summary>Takes the oldest. Its map lasts until another is added.</summary>
        public Command Take(out ArraySegment<byte> map)
        {
            Command command = commands.Dequeue();
            map = maps.Take(command.Size);
            return command;
        }

        public void Acknowledge(int seq)
        {
            while (Count > 0 && OldestSeq <= seq)
                maps.Take(commands.Dequeue().Size);
        }
    }
}
