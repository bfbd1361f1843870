// Messages, written by tools/generate/csharp.mjs from the server's tables. Do not edit.

namespace Formshift
{
    /// <summary>From either side, at any time: asks for a <c>pong</c>.</summary>
    struct Ping
    {
        internal static readonly Shape Schema = new Shape("ping", "id");

        /// <summary>For the <c>pong</c> to repeat.</summary>
        public readonly int Id;

        internal Ping(Fields fields)
        {
            Id = fields.Int(0);
        }
    }

    /// <summary>From the server: the join has succeeded.</summary>
    public struct Welcome
    {
        internal static readonly Shape Schema = new Shape("welcome", "entity", "match", "tick", "tick_hz", "resume", "pack", "map", "rules_version", "has_snapshot", "seq", "hold_s", "send_hz", "interpolation_ticks", "predicts", "epoch", "view_radius_mm");

        /// <summary>The entity that the client steers; 0 for a spectator or a director.</summary>
        public readonly int Entity;
        /// <summary>The match's id.</summary>
        public readonly string Match;
        /// <summary>The tick whose end the snapshot shows, or the last of the missed ticks.</summary>
        public readonly int Tick;
        /// <summary>Ticks a second.</summary>
        public readonly int TickHz;
        /// <summary>A secret token for the entity; empty if there is none.</summary>
        public readonly string Resume;
        /// <summary>The room's pack.</summary>
        public readonly string Pack;
        /// <summary>The room's map.</summary>
        public readonly string Map;
        /// <summary>The version of the simulation.</summary>
        public readonly int RulesVersion;
        /// <summary>If false, the ticks since the join's <c>last_tick</c> follow instead.</summary>
        public readonly bool HasSnapshot;
        /// <summary>The highest received for the entity so far, or 0.</summary>
        public readonly int Seq;
        /// <summary>How long the entity waits for a dropped client.</summary>
        public readonly int HoldS;
        /// <summary>The most writes a second.</summary>
        public readonly int SendHz;
        /// <summary>How far behind the stream to draw others. Lag compensation allows for it.</summary>
        public readonly int InterpolationTicks;
        /// <summary>The frames for the predictor will come.</summary>
        public readonly bool Predicts;
        /// <summary>It changes when the server restarts, which takes a match back by up to a second.</summary>
        public readonly int Epoch;
        /// <summary>In a zone: how far the client is sure to see. 0 if it sees the whole room.</summary>
        public readonly int ViewRadiusMm;

        internal Welcome(Fields fields)
        {
            Entity = fields.Int(0);
            Match = fields.Text(1);
            Tick = fields.Int(2);
            TickHz = fields.Int(3);
            Resume = fields.Text(4);
            Pack = fields.Text(5);
            Map = fields.Text(6);
            RulesVersion = fields.Int(7);
            HasSnapshot = fields.Bool(8);
            Seq = fields.Int(9);
            HoldS = fields.Int(10);
            SendHz = fields.Int(11);
            InterpolationTicks = fields.Int(12);
            Predicts = fields.Bool(13);
            Epoch = fields.Int(14);
            ViewRadiusMm = fields.Int(15);
        }
    }

    /// <summary>From either side: the answer to a <c>ping</c>.</summary>
    struct Pong
    {
        internal static readonly Shape Schema = new Shape("pong", "tick", "id", "elapsed_us");

        /// <summary>From the server: the room's last tick; 0 before a join.</summary>
        public readonly int Tick;
        /// <summary>The ping's, if it had one.</summary>
        public readonly int Id;
        /// <summary>From the server: how long ago that tick was due.</summary>
        public readonly int ElapsedUs;

        internal Pong(Fields fields)
        {
            Tick = fields.Int(0);
            Id = fields.Int(1);
            ElapsedUs = fields.Int(2);
        }
    }

    /// <summary>From the server, before it closes: a director has ended the match, and it is on disk.</summary>
    public struct MatchResult
    {
        internal static readonly Shape Schema = new Shape("result", "match", "ticks", "checksum", "result");

        /// <summary>The match's id.</summary>
        public readonly string Match;
        /// <summary>Its length.</summary>
        public readonly int Ticks;
        /// <summary>What <c>replay verify</c> will give.</summary>
        public readonly string Checksum;
        /// <summary>From the <c>end_match</c>.</summary>
        public readonly string Result;

        internal MatchResult(Fields fields)
        {
            Match = fields.Text(0);
            Ticks = fields.Int(1);
            Checksum = fields.Text(2);
            Result = fields.Text(3);
        }
    }

    /// <summary>From the server: it is going to stop, and takes no new rooms. The match goes on until then. It comes again if the deadline moves nearer.</summary>
    struct DrainNotice
    {
        internal static readonly Shape Schema = new Shape("draining", "seconds");

        /// <summary>Until <c>shutting_down</c>, at most.</summary>
        public readonly int Seconds;

        internal DrainNotice(Fields fields)
        {
            Seconds = fields.Int(0);
        }
    }

    /// <summary>From the server: its last frame before it closes the connection.</summary>
    struct Error
    {
        internal static readonly Shape Schema = new Shape("error", "code", "message");

        /// <summary>For programs.</summary>
        public readonly string Code;
        /// <summary>For people.</summary>
        public readonly string Message;

        internal Error(Fields fields)
        {
            Code = fields.Text(0);
            Message = fields.Text(1);
        }
    }
}
