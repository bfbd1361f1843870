// A client on a fake clock, whose server is whatever the test says.
using System;
using System.Collections.Generic;
using System.Linq;
using Formshift;
using static Pack;

sealed class ScriptedLink : ILink
{
    public readonly ByteQueue Incoming = new ByteQueue();
    /// <summary>Null to keep nothing.</summary>
    public List<byte[]> Sent = new List<byte[]>();

    public LinkState State { get; set; } = LinkState.Open;
    public string ErrorCode => "disconnected";
    public string ErrorMessage => "cut";

    public void Send(ArraySegment<byte> frame) => Sent?.Add(frame.ToArray());
    public void Close() => State = LinkState.Ended;

    public void Receive(ByteQueue input)
    {
        input.Add(Incoming.All);
        Incoming.Clear();
    }
}

sealed class Script
{
    // Neither the order nor the fields are the real server's.
    public const int Novel = 0, Hit = 1, Phase = 2, Moved = 3, SwitchResult = 4;
    public const int Teleported = 5, Gfx = 6, Died = 7, Revived = 8, Rejected = 9, AttackStarted = 10;

    static readonly object Layouts = Op("layouts",
        "events", A(
            A("novel", A("what", "text")),
            A("hit", A("hp", "int"), A("novelty", "matrix"), A("damage", "int")),
            A("phase", A("phase", "name"), A("form", "name"), A("ends_tick", "int")),
            Layout("moved", "x", "z", "vx", "vz", "x_remainder"),
            A("switch_result", A("form", "name"), A("result", "name"), A("buffered", "bool")),
            Layout("teleported", "x", "z"),
            Layout("gfx", "instance", "x", "to_x", "ends_tick", "height_mm")
                .Concat(A(A("stage", "name"), A("flight", "name"))).ToArray(),
            Layout("died"),
            Layout("revived", "hp"),
            A("rejected", A("reason", "name"), A("seq", "int")),
            A("attack_started", A("form", "name"))),
        "rows", new object[] { A("entity", A("id", "int"), A("hp", "int"), A("energy", "int"), A("form", "name"),
                                 A("phase", "name")) });

    static readonly object Rules = Map(
        "switch", Map("windup_ms", 250, "switching_ms", 100, "recovery_ms", 150, "cooldown_ms", 300),
        "energy", Map("max", 100, "regen_per_s", 5),
        "forms", Map("human", Map("switch_cost", 20, "attack", Map("interval_ms", 400)),
                     "wolf", Map("switch_cost", 20), "bat", Map("locked", true)));

    public readonly List<ScriptedLink> Links = new List<ScriptedLink>();
    public readonly Client Client;
    public double NowS;

    public Script(string role = null)
    {
        Client = new Client(new ClientOptions { Room = "r", Role = role, Predict = false }, Dial, () => NowS);
        Client.Poll();
    }

    public ScriptedLink Link => Links[Links.Count - 1];
    public List<RuleNode> Sent(string op) => WithOp(Link.Sent, op);

    public static Script Joined()
    {
        var script = new Script();
        script.Welcome(100);
        return script;
    }

    /// <summary>At 100 Hz, so that a tick is 10 ms. The snapshot has entities 1 and 2.</summary>
    public void Welcome(int tick, bool hasSnapshot = true, int seq = 0, int entity = 1, int epoch = 0)
    {
        Say(Op("welcome", "entity", entity, "match", "m", "tick", tick, "tick_hz", 100,
               "resume", entity == 0 ? "" : "token", "hold_s", 30,
               "has_snapshot", hasSnapshot, "seq", seq, "interpolation_ticks", 3, "epoch", epoch));
        Say(Layouts);
        Say(Op("rules", "part", Encode(Rules), "last", true));
        if (hasSnapshot)
        {
            Say(A(5, tick, A(0, 1, 1, 100, 10, "human", "idle")));
            Say(A(4, tick, A(0, 2, 2, 100, null, "wolf", "idle")));
        }
    }

    public void Say(object frame) => Feed(Framed(Encode(frame)));

    public void Feed(byte[] bytes)
    {
        Link.Incoming.Add(bytes, 0, bytes.Length);
        Client.Poll();
    }

    public void Wait(double seconds)
    {
        NowS += seconds;
        Client.Poll();
    }

    /// <summary>Ends the link, and lets the client make another.</summary>
    public void Cut()
    {
        Link.State = LinkState.Ended;
        Client.Poll();
        Client.Poll();
    }

    public List<string> Log()
    {
        var log = new List<string>();
        Client.Events.Any += e => log.Add($"{e.Tick}:{e.Type}");
        return log;
    }

    static object[] Layout(string name, params string[] numbers) =>
        A(name).Concat(numbers.Select(field => A(field, "int"))).ToArray();

    ILink Dial()
    {
        Links.Add(new ScriptedLink());
        return Link;
    }
}
