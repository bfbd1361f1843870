// Keeps a place in a room across connections: joins, heartbeats, resuming and commands. Its links
// and its clock are given to it, so it does no I/O.
using System;

namespace Formshift
{
    sealed class Session
    {
        const int Protocol = 1;
        const double SilenceS = 5, FirstSilenceS = 15, BackoffFirstS = 0.25, BackoffLastS = 2, RejoinS = 30;

        readonly ClientOptions options;
        readonly Func<ILink> dial;
        readonly Func<double> readClockS;
        readonly ByteQueue input = new ByteQueue();
        readonly Decoder decoder = new Decoder();
        readonly MapWriter writer = new MapWriter();
        readonly Outbox outbox = new Outbox();
        ILink link;
        double nowS, heardS, joinSentS, redialS, backoffS, giveUpS;
        bool hasSentJoin, isLinkWelcomed, hasWelcome, isDelivering;
        // The mirror is of the last welcome's epoch and match, so missed ticks can bring it up to date.
        bool hasTicksOfEpoch;
        int lastSeq, seenTick;
        int? watchedEntity, watchedX, watchedZ;
        string lastDrop;
        double? drainedS;

        public readonly Clocks Clocks = new Clocks();
        public readonly Events Events = new Events();
        public readonly Rows Rows = new Rows();
        public readonly Room Room;
        public readonly Prediction Prediction;

        public ClientState State { get; private set; }
        public string ErrorCode { get; private set; } = "";
        public string ErrorMessage { get; private set; } = "";
        public Welcome Welcome { get; private set; }
        public MatchResult? Result { get; private set; }
        public int CommandTick { get; private set; }
        public bool HasSnapshot { get; private set; }
        public double? DrainSeconds => drainedS == null ? (double?)null : Math.Max(0, drainedS.Value - nowS);

        public event Action<ClientState> StateChanged;
        public event Action<bool> SnapshotLoaded;
        public event Action<double> Draining;

        public Session(ClientOptions options, Func<ILink> dial, Func<double> readClockS)
        {
            this.options = options;
            this.dial = dial;
            this.readClockS = readClockS;
            Room = new Room(Events, Rows);
            Prediction = new Prediction(options.Predict && (options.Role ?? "player") == "player");
            // A join that cannot be written fails here, where the caller sees why.
            WriteJoin();
            Dial(readClockS());
        }

        string Token => hasWelcome ? (Welcome.Resume == "" ? null : Welcome.Resume) : options.Resume;

        public void Poll()
        {
            if (isDelivering)
                throw new InvalidOperationException("Poll was called from a handler");
            isDelivering = true;
            try
            {
                nowS = readClockS();
                if (State == ClientState.Resuming && link == null && nowS >= redialS)
                    Dial(nowS);
                if (link != null)
                    PollLink();
                if (State == ClientState.Resuming && !isLinkWelcomed && nowS > giveUpS)
                    Close("disconnected", "could not get back in time: " + lastDrop);
                AdvanceClocks();
                seenTick = ToTick(Clocks.ViewTime);
            }
            catch (BadFrameException error)
            {
                Close("bad_stream", "the server's reply is malformed: " + error.Message);
            }
            finally
            {
                isDelivering = false;
            }
        }

        /// <summary>Gives the command's <c>seq</c>, or 0 if it cannot be taken.</summary>
        public int Send(MapWriter map, bool isAttack, int target)
        {
            // With a token from elsewhere, only the welcome says where `seq` has got to.
            bool isCountKnown = hasWelcome || options.Resume == null;
            bool isPlayer = hasWelcome ? Welcome.Entity != 0 : options.Role != "director";
            if (State == ClientState.Closed || !isCountKnown || !outbox.HasRoom(map.Bytes.Count, isPlayer))
                return 0;
            var command = new Command { Seq = ++lastSeq, IsAttack = isAttack, Target = target };
            nowS = readClockS();
            AdvanceClocks();
            Post(command, map, 0);
            return command.Seq;
        }

        public bool IsUnanswered(int seq) => outbox.Count > 0 && outbox.OldestSeq <= seq;

        public void Watch(int? entity, int? x, int? z)
        {
            if (entity == watchedEntity && x == watchedX && z == watchedZ)
                return;
            watchedEntity = entity;
            watchedX = x;
            watchedZ = z;
            SendWatch();
        }

        public void Leave()
        {
            if (hasSentJoin)
                link.Send(writer.Begin("leave").Bytes);
            Close("left", "the client has left");
        }

        void Dial(double atS)
        {
            link = dial();
            heardS = atS;
            drainedS = null;
            input.Clear();
            decoder.Reset();
        }

        void PollLink()
        {
            // Read before the bytes are, so that none can slip in between.
            LinkState linkState = link.State;
            if (linkState == LinkState.Open && !hasSentJoin)
            {
                link.Send(WriteJoin());
                hasSentJoin = true;
                SendWatch();
                heardS = joinSentS = nowS;
            }
            // If a handler threw, what it held up comes first.
            ReadFrames();
            if (link == null)
                return;
            int oldCount = input.Count;
            link.Receive(input);
            if (input.Count > oldCount)
                heardS = nowS;
            ReadFrames();
            if (link == null)
                return;
            if (linkState == LinkState.Ended)
                Drop(link.ErrorCode, link.ErrorMessage);
            else if (nowS - heardS > (hasWelcome ? SilenceS : FirstSilenceS))
                Drop("disconnected", "the server is silent");
            else if (isLinkWelcomed)
                SendPing();
        }

        ArraySegment<byte> WriteJoin()
        {
            writer.Begin("join").Add("protocol", Protocol).Add("room", options.Room).Add("heartbeat", true)
                .Add("predict", Prediction.IsWanted).Add("omit", options.Omit);
            if (Token != null)
                return writer.Add("resume", Token).Add("last_tick", hasTicksOfEpoch ? Room.Tick : (int?)null).Bytes;
            return writer.Add("name", options.Name).Add("role", options.Role).Add("ticket", options.Ticket)
                .Add("pack", options.Pack).Add("map", options.Map).Add("live", options.Live).Bytes;
        }

        void SendWatch()
        {
            if (!hasSentJoin || (watchedEntity ?? watchedX) == null)
                return;
            link.Send(writer.Begin("watch").Add("entity", watchedEntity).Add("x", watchedX).Add("z", watchedZ).Bytes);
        }

        void SendPing()
        {
            // Handlers may have taken a while since this poll began.
            int id = Clocks.TakePing(readClockS());
            if (id != 0)
                link.Send(writer.Begin("ping").Add("id", id).Bytes);
        }

        void ReadFrames()
        {
            if (decoder.Batch.IsWhole)
                Deliver(decoder.Batch);
            ArraySegment<byte> frame;
            while (link != null && Frames.TryTake(input, out frame))
                React(decoder.Read(frame));
        }

        void React(Decoded decoded)
        {
            switch (decoded)
            {
                case Decoded.Welcome: OnWelcome(new Welcome(decoder.Message)); break;
                case Decoded.Ping: link.Send(writer.Begin("pong").Add("id", new Ping(decoder.Message).Id).Bytes); break;
                case Decoded.Pong: Clocks.OnPong(new Pong(decoder.Message), nowS); break;
                case Decoded.Error: OnError(new Error(decoder.Message)); break;
                case Decoded.Rules: Room.Rules = decoder.Rules; break;
                case Decoded.PredictionRules: Prediction.LoadRules(decoder.Bytes); break;
                case Decoded.OwnState: OnOwnState(decoder.Bytes); break;
                case Decoded.Batch: OnBatch(decoder.Batch); break;
                case Decoded.Draining:
                    drainedS = nowS + new DrainNotice(decoder.Message).Seconds;
                    Draining?.Invoke(DrainSeconds.Value);
                    break;
                case Decoded.Result:
                    Result = new MatchResult(decoder.Message);
                    Close("ended", "the match has ended");
                    break;
            }
        }

        void OnWelcome(Welcome welcome)
        {
            if (welcome.TickHz < 1 || isLinkWelcomed)
                throw new BadFrameException(isLinkWelcomed ? "a second welcome came" : "the welcome has no tick_hz");
            if (hasWelcome && (welcome.Epoch != Welcome.Epoch || welcome.Match != Welcome.Match))
                StartOver();
            Welcome = welcome;
            hasWelcome = isLinkWelcomed = true;
            Room.TickHz = welcome.TickHz;
            Prediction.OnWelcome(welcome);
            Clocks.Start(welcome, joinSentS, nowS);
            CommandTick = Math.Max(CommandTick, welcome.Tick + 1);
            AdvanceClocks();
            seenTick = ToTick(Clocks.ViewTime);
            lastSeq = Math.Max(lastSeq, welcome.Seq);
            for (int left = outbox.Count; left > 0; left--)
            {
                ArraySegment<byte> map;
                Command command = outbox.Take(out map);
                Post(command, writer.Reopen(map), welcome.Seq);
            }
            if (!welcome.HasSnapshot && hasTicksOfEpoch)
                Enter(ClientState.Joined);
        }

        // The server has restarted or the match is another, so earlier ticks mean nothing now.
        void StartOver()
        {
            CommandTick = 0;
            hasTicksOfEpoch = false;
            outbox.Acknowledge(lastSeq);
            Prediction.StartOver();
        }

        // The predictor can tell that it was wrong only if it has got as far as the state.
        void OnOwnState(ArraySegment<byte> state)
        {
            AdvanceClocks();
            Prediction.Confirm(state);
        }

        // A command is stamped as soon as there is a clock, and sent as soon as there is a welcome.
        void Post(Command command, MapWriter map, int receivedSeq)
        {
            if (hasWelcome && !command.IsStamped)
            {
                command.IsStamped = true;
                map.Add("seq", command.Seq).Add("tick", CommandTick);
                if (command.IsAttack && Welcome.Entity != 0)
                    map.Add("seen_tick", seenTick);
                Prediction.Send(map.Bytes, Room.Find(command.Target), seenTick);
            }
            // Nothing says whether a director's command got through, so none that was sent is kept.
            if (!isLinkWelcomed || Welcome.Entity != 0)
                outbox.Add(command, map.Bytes);
            if (isLinkWelcomed && command.Seq > receivedSeq)
                link.Send(map.Bytes);
        }

        void OnBatch(Batch batch)
        {
            if (!isLinkWelcomed || !(batch.IsSnapshot || hasTicksOfEpoch))
                throw new BadFrameException("a tick came before the welcome and the snapshot");
            if (!batch.IsSnapshot && batch.Tick <= Room.Tick)
            {
                batch.Clear();
                return;
            }
            if (batch.IsSnapshot)
                Room.Clear();
            Room.Tick = batch.Tick;
            outbox.Acknowledge(batch.AppliedSeq);
            Prediction.Acknowledge(batch.AppliedSeq);
            Deliver(batch);
        }

        void Deliver(Batch batch)
        {
            Item item;
            Fields fields;
            while (link != null && batch.TryTakeRow(out item, out fields))
                Rows.Raise(item.Type, batch.Tick, item.Entity, fields);
            while (link != null && batch.TryTakeEvent(out item, out fields))
                Events.Raise(item.Type, batch.Tick, item.Entity, fields);
            bool isSnapshot = batch.IsSnapshot;
            batch.Clear();
            if (!isSnapshot || link == null)
                return;
            bool replacesEvents = HasSnapshot;
            HasSnapshot = hasTicksOfEpoch = true;
            outbox.Acknowledge(Room.Find(Welcome.Entity)?.Secrets.SnapshotSeq ?? 0);
            try
            {
                Enter(ClientState.Joined);
            }
            finally
            {
                SnapshotLoaded?.Invoke(replacesEvents);
            }
        }

        void AdvanceClocks()
        {
            if (!hasWelcome || State == ClientState.Closed)
                return;
            Clocks.Advance(nowS);
            int received = hasTicksOfEpoch ? Math.Max(Welcome.Tick, Room.Tick) : Welcome.Tick;
            CommandTick = Math.Max(CommandTick, Math.Max(ToTick(Clocks.CommandTime), received) + 1);
            Prediction.Advance(CommandTick);
        }

        static int ToTick(double time) => (int)Math.Max(0, Math.Min(int.MaxValue - 1, Math.Floor(time)));

        void OnError(Error error)
        {
            if (error.Code == "timeout" || error.Code == "slow_reader")
                Drop(error.Code, error.Message);
            else
                Close(error.Code, error.Message);
        }

        void Drop(string code, string message)
        {
            if (!hasWelcome)
            {
                Close(code == "disconnected" ? "connect_failed" : code, message);
                return;
            }
            // The server's hold starts again with each connection that it has welcomed.
            if (isLinkWelcomed)
                giveUpS = nowS + (Token == null ? RejoinS : Welcome.HoldS);
            backoffS =
                State == ClientState.Resuming ? Math.Max(BackoffFirstS, Math.Min(2 * backoffS, BackoffLastS)) : 0;
            redialS = nowS + backoffS;
            lastDrop = message;
            HangUp();
            Enter(ClientState.Resuming);
        }

        void Close(string code, string message)
        {
            if (State == ClientState.Closed)
                return;
            ErrorCode = code;
            ErrorMessage = message;
            HangUp();
            Prediction.Stop();
            Enter(ClientState.Closed);
        }

        void HangUp()
        {
            link?.Close();
            link = null;
            hasSentJoin = isLinkWelcomed = false;
        }

        void Enter(ClientState state)
        {
            if (state == State)
                return;
            State = state;
            StateChanged?.Invoke(state);
        }
    }
}
