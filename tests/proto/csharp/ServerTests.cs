// Playing on the real server.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using Formshift;

static class ServerTests
{
    public static void a_switch_gives_its_events_in_order_and_an_attack_hits()
    {
        using (var live = new Live())
        {
            Player director = live.Direct(), bo = live.Join(), ann = live.Start(options => options.Name = "änn 狼");
            Check.Equal(1, ann.Client.Switch("wolf"));
            live.Await<FormChangedEvent>(ann);
            SwitchResultEvent result = ann.Seen<SwitchResultEvent>().Single();
            string[] types = { "switch_result", "phase", "energy", "form_changed" };
            Check.List("0:switch_result 0:phase 0:energy 15:phase 21:phase 30:form_changed 30:phase",
                       ann.Events.SkipWhile(e => !(e is SwitchResultEvent)).Where(e => types.Contains(e.Type))
                           .Select(e => $"{e.Tick - result.Tick}:{e.Type}"));
            Check.List("windup switching recovery idle", ann.Seen<PhaseEvent>().Select(e => e.Phase));

            director.Client.Director.Teleport(ann.Id, 0, 0);
            director.Client.Director.Teleport(bo.Id, 2000, 0);
            live.Await<TeleportedEvent>(ann, e => e.Entity == bo.Id);
            ann.Client.Attack(facing: 9000);
            HitEvent hit = live.Await<HitEvent>(bo);
            Check.Equal($"{bo.Id} {ann.Id} 22 78", $"{hit.Entity} {hit.By} {hit.Damage} {bo.Client.Own.Hp}");
            Check.Equal("änn 狼", bo.Client.Room.Find(ann.Id).Name);
            Check.Equal(0, bo.Seen<SwitchResultEvent>().Count);

            int seq = ann.Client.Cast("nothing");
            Check.Equal("unknown_skill", live.Await<RejectedEvent>(ann, e => e.Seq == seq).Reason);
            ann.Client.Dispose();
            live.Until("ann has left", () => bo.Client.Room.Find(ann.Id) == null);
        }
    }

    public static void f4_a_cut_link_resumes_with_each_event_and_command_exactly_once()
    {
        using (var live = new Live())
        {
            Player director = live.Direct(), ann = live.Join();
            int id = ann.Id, snapshots = 0;
            ann.Client.SnapshotLoaded += _ => snapshots++;
            for (int round = 1; round <= 3; round++)
            {
                // The server gets the first command of each round, and the second is lost.
                ann.Client.Face(round * 10);
                ann.Tap.IsDeaf = true;
                ann.Client.Face(round * 10 + 1);
                director.Client.Director.Emit("missed", number: round);
                live.Await<CustomEvent>(director, e => e.Number == round);
                ann.Tap.Cut();
                live.Await<FacedEvent>(ann, e => e.Facing == round * 10 + 1);
            }
            Check.List("1 2 3", ann.Seen<CustomEvent>().Select(e => e.Number));
            Check.List("10 11 20 21 30 31", ann.Seen<FacedEvent>().Select(e => e.Facing));
            Check.Equal($"{id} 0 4", $"{ann.Id} {snapshots} {Math.Min(4, Pack.WithOp(ann.Sent, "join").Count)}");
        }
    }

    public static void a_token_takes_the_entity_over_until_it_is_stale()
    {
        using (var live = new Live())
        {
            Player watcher = live.Join(options => options.Role = "spectator"), first = live.Join();
            first.Client.Face(1);
            live.Await<FacedEvent>(first);
            Player second = live.Join(options => options.Resume = first.Client.Welcome.Resume);
            live.ExpectClosed(first, "replaced");
            Check.Equal(2, second.Client.Face(2));
            Check.Equal(first.Id, live.Await<FacedEvent>(watcher, e => e.Facing == 2).Entity);
            second.Client.Dispose();
            live.Await<DespawnedEvent>(watcher);
            live.ExpectClosed(live.Start(options => options.Resume = second.Client.Welcome.Resume), "stale_token");
        }
    }

    public static void refusals_are_named()
    {
        using (var live = new Live())
        using (var unheard = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp))
        {
            Player newer = live.Start();
            newer.AlterSent = Player.Setting("protocol", 2);
            live.ExpectClosed(newer, "unsupported_protocol");
            live.ExpectClosed(live.Start(options => options.Pack = "none"), "unknown_pack");
            Player wild = live.Join();
            wild.Client.Face(36000);
            live.ExpectClosed(wild, "bad_field", "facing");
            unheard.Bind(new IPEndPoint(IPAddress.Loopback, 0));
            int port = ((IPEndPoint)unheard.LocalEndPoint).Port;
            live.ExpectClosed(live.Start(options => options.Port = port), "connect_failed", $"127.0.0.1:{port}");
        }
    }

    public static void omitted_events_do_not_come_and_the_rest_keep_their_order()
    {
        using (var live = new Live())
        {
            Player director = live.Direct(), ann = live.Join(options => options.Omit = new[] { "sfx", "gfx" });
            int joinedTick = ann.Client.Room.Tick;
            ann.Client.Switch("wolf");
            int lastTick = live.Await<FormChangedEvent>(ann).Tick;
            live.Await<FormChangedEvent>(director);
            Func<Player, IEnumerable<IRecord>> during = player =>
                player.Events.Where(e => e.Tick > joinedTick && e.Tick <= lastTick);
            Check.That(during(director).Any(e => e is SfxEvent), "a switch has sounds");
            Check.List(string.Join(" ", during(director).Where(e => !(e is SfxEvent || e is GfxEvent))), during(ann));
        }
    }

    public static void f10_the_result_has_the_checksum_as_text()
    {
        using (var live = new Live())
        {
            Player director = live.Direct(), ann = live.Join();
            director.Client.Director.EndMatch("ann wins");
            live.ExpectClosed(ann, "ended");
            MatchResult result = ann.Client.Result.Value;
            Check.Equal("ann wins", result.Result);
            Check.Contains(result.Checksum, Live.RunProgram($"replay verify --db {Live.Setting("DB")}").Split('\n')
                .Single(line => line.Contains(result.Match)));
            Check.Equal(16, result.Checksum.Length);
        }
    }

    public static void f12_any_split_of_the_stream_is_the_same_and_no_damage_to_it_throws()
    {
        using (var live = new Live())
        {
            Player ann = live.Join(options => options.Map = "lair");
            ann.Client.Switch("mist");
            live.Await<SwitchResultEvent>(ann);
            live.Await<PhaseEvent>(ann, e => e.Phase == "idle");
            byte[] stream = ann.Received.ToArray();
            foreach (int size in new[] { 1, 7, 4096, stream.Length })
            {
                var script = new Script();
                var events = new List<IRecord>();
                script.Client.Events.Any += events.Add;
                for (int at = 0; at < stream.Length; at += size)
                    script.Feed(new ArraySegment<byte>(stream, at, Math.Min(size, stream.Length - at)).ToArray());
                Check.List(string.Join(" ", ann.Events), events);
            }
            Check.That(Enumerable.Range(0, 300).Count(seed => IsRefused(stream, new Random(seed))) > 0,
                       "some damage is noticed");
        }
    }

    static bool IsRefused(byte[] stream, Random random)
    {
        var damaged = (byte[])stream.Clone();
        damaged[random.Next(damaged.Length)] = (byte)random.Next(256);
        var script = new Script();
        script.Feed(damaged);
        script.Client.CheckSwitch("wolf");
        foreach (Entity entity in script.Client.Room.Entities)
            script.Client.Pose(entity);
        return script.Client.ErrorCode == "bad_stream";
    }
}
