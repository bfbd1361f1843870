// What a game holds: one place in one room. Its commands are in Generated/Commands.cs.
using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Formshift
{
    /// <summary>There will be no other states.</summary>
    public enum ClientState { Joining, Joined, Resuming, Closed }

    /// <summary>
    /// No call blocks. Use it from one thread: handlers run inside <see cref="Poll"/>. Each command gives its
    /// <c>seq</c>, or 0 if the client is closed or too many wait for the server.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        readonly Session session;
        readonly MapWriter writer = new MapWriter();
        readonly HashSet<string> heldKeys = new HashSet<string>();
        readonly Steering steering;

        internal Client(ClientOptions options, Func<ILink> dial, Func<double> readClockS)
        {
            session = new Session(options, dial, readClockS);
            Hud = new Hud(session);
            Director = new Director(this);
            steering = new Steering(this);
            Events.Rejected += OnRejected;
        }

        /// <summary>Starts to connect. Commands may be given at once, and wait for the welcome; but
        /// with <c>Resume</c> set, they are refused until it has come.</summary>
        public static Client Connect(ClientOptions options)
        {
            ClientOptions copy = options.CheckedCopy();
            Stopwatch clock = Stopwatch.StartNew();
            return new Client(copy, () => new TcpLink(copy), () => clock.Elapsed.TotalSeconds);
        }

        public ClientState State => session.State;
        /// <summary>
        /// Empty until it is closed. Then the server's code, or <c>connect_failed</c>, <c>tls_failed</c>,
        /// <c>disconnected</c>, <c>bad_stream</c>, <c>left</c>, or <c>ended</c> once there is a result.
        /// </summary>
        public string ErrorCode => session.ErrorCode;
        public string ErrorMessage => session.ErrorMessage;
        /// <summary>The latest one; blank before the first.</summary>
        public Welcome Welcome => session.Welcome;
        /// <summary>Set if it closed because a director ended the match.</summary>
        public MatchResult? Result => session.Result;
        /// <summary>Set once the server has said that it is stopping: the most that the match has left.</summary>
        public double? DrainSeconds => session.DrainSeconds;

        public Events Events => session.Events;
        public Rows Rows => session.Rows;
        public Room Room => session.Room;
        /// <summary>The entity that it steers, or null.</summary>
        public Entity Own => Room.Find(Welcome.Entity);
        public Hud Hud { get; }
        public Director Director { get; }

        public PredictionState Prediction => session.Prediction.State;
        /// <summary>How often the server has disagreed with the predictor.</summary>
        public int Corrections => session.Prediction.Corrections;
        /// <summary>The tick that a command given now is for.</summary>
        public int CommandTick => session.CommandTick;
        /// <summary>The time, in ticks, at which others are drawn.</summary>
        public double ViewTime => session.Clocks.ViewTime;
        /// <summary>The median of the last pings.</summary>
        public double RoundTripMs => session.Clocks.RoundTripS * 1000;

        public event Action<ClientState> StateChanged
        {
            add { session.StateChanged += value; }
            remove { session.StateChanged -= value; }
        }

        /// <summary>The room has been built anew. The argument is true if that replaced missed events.</summary>
        public event Action<bool> SnapshotLoaded
        {
            add { session.SnapshotLoaded += value; }
            remove { session.SnapshotLoaded -= value; }
        }

        /// <summary>The server is stopping. The argument is <see cref="DrainSeconds"/>.</summary>
        public event Action<double> Draining
        {
            add { session.Draining += value; }
            remove { session.Draining -= value; }
        }

        /// <summary>Call it once a frame. If a handler throws, the next call goes on with the next event.</summary>
        public ClientState Poll()
        {
            session.Poll();
            steering.SendChange();
            return State;
        }

        /// <summary>Leaves the room.</summary>
        public void Dispose() => session.Leave();

        /// <summary>
        /// Call it each frame with a direction, or null to stand. It sends a move on a change, at most once a tick.
        /// </summary>
        public void Steer(int? dir, int speedPercent = 100) => steering.Want(dir, speedPercent);

        /// <summary>Give it a key's state each frame, under any name. It is true only as the key goes down.</summary>
        public bool Pressed(string key, bool isDown)
        {
            if (isDown)
                return heldKeys.Add(key);
            heldKeys.Remove(key);
            return false;
        }

        /// <summary>For a spectator in a zone: hear of what is near an entity. It holds across a drop.</summary>
        public void Watch(int entity) => session.Watch(entity, null, null);

        /// <summary>The same for a point.</summary>
        public void WatchAt(int x, int z) => session.Watch(null, x, z);

        /// <summary>
        /// The <see cref="SwitchResultEvent.Result"/> that a switch sent now would get; or <c>dead</c>, which is also
        /// for a client with no entity.
        /// </summary>
        public string CheckSwitch(string form) => Hud.CheckSwitch(form);

        /// <summary>Whether that is <c>success</c>.</summary>
        public bool CanSwitch(string form) => CheckSwitch(form) == "success";

        internal Session Session => session;

        internal MapWriter Begin(string op) => writer.Begin(op);

        internal int Send(MapWriter command, bool isAttack = false, int? target = null, string form = null)
        {
            int seq = session.Send(command, isAttack, target ?? 0);
            if (seq != 0 && form != null)
                Hud.NoteSwitch(form, seq);
            return seq;
        }

        // Such a command never reaches the world, so no state would show that it has been dealt with.
        void OnRejected(RejectedEvent e)
        {
            if (e.Reason != "rate_limited")
                return;
            session.Prediction.Withdraw(e.Seq);
            steering.Withdraw(e.Seq);
        }
    }
}
