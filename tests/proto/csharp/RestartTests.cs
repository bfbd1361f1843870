// A server that is killed, and started again on the same port and database.
using System;
using System.Diagnostics;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using Formshift;
using static Pack;

sealed class OwnServer : IDisposable
{
    readonly string db;
    Process process;

    public OwnServer(string name = "own")
    {
        db = $"{Live.Setting("DB")}.{name}";
    }

    public int Port { get; private set; }

    public int ReadCommittedTicks()
    {
        Thread.Sleep(200);
        string list = Live.RunProgram($"replay list --db {db} --json");
        return int.Parse("0" + Regex.Match(list, "\"ticks\": *(\\d+)").Groups[1]);
    }

    public void Start(string flags = "")
    {
        string arguments = $"serve --host 127.0.0.1 --port {Port} --db {db} --open --hold-seconds 600 {flags}";
        process = Process.Start(new ProcessStartInfo(Live.Setting("PROGRAM"), arguments)
        {
            UseShellExecute = false, RedirectStandardError = true,
        });
        for (string line; (line = process.StandardError.ReadLine()) != null;)
        {
            Match listening = Regex.Match(line, @"listening on 127\.0\.0\.1:(\d+)");
            if (!listening.Success)
                continue;
            Port = int.Parse(listening.Groups[1].Value);
            return;
        }
        Check.That(false, "the server starts");
    }

    public void Kill()
    {
        if (process?.HasExited != false)
            return;
        // Mono's Kill would let it stop in good order.
        Process.Start("sh", $"-c \"kill -9 {process.Id}\"").WaitForExit();
        process.WaitForExit();
    }

    public void Dispose() => Kill();
}

static class RestartTests
{
    public static void after_a_restart_it_has_the_same_entity_new_clocks_and_none_of_its_old_commands()
    {
        using (var server = new OwnServer())
        using (var live = new Live())
        {
            server.Start();
            Player ann = live.Join(options => { options.Port = server.Port; options.Predict = true; });
            Client client = ann.Client;
            Welcome before = client.Welcome;
            int resets = 0;
            client.SnapshotLoaded += replacesEvents => resets += replacesEvents ? 1 : 0;
            client.Steer(9000, 1);
            live.Until("the join is committed", () => server.ReadCommittedTicks() > before.Tick);
            server.Kill();
            Check.That(client.Switch("wolf") > 0, "it takes a command");
            live.Until("it has tried the closed port", () => ann.Dials > 2);
            // As a long downtime does, this leaves the clocks far ahead, but within the hold.
            ann.SkippedS = 120;
            client.Poll();
            int oldTick = client.CommandTick;
            ann.Events.Clear();
            ann.Sent.Clear();
            server.Start();

            live.Until("it is back", () => client.State != ClientState.Resuming);
            Check.Equal($"Joined {before.Entity} 1", $"{client.State} {ann.Id} {resets}");
            Check.That(client.Welcome.Epoch != before.Epoch, "the epoch has changed");
            client.Steer(9000, 1);
            client.Face(777);
            live.Await<MovedEvent>(ann, e => e.Vx == 50);
            live.Await<FacedEvent>(ann, e => e.Facing == 777);
            Check.List("move=True face=True", ann.Sent.Select(Decode).Where(map => map["seq"].Exists)
                .Select(map => $"{map["op"].Text}={map["tick"].Int < oldTick}"));
            live.Until("it predicts", () => client.Prediction == PredictionState.Active);
            client.Switch("mist");
            Check.Equal("mist", client.Hud.TargetForm);
        }
    }

    public static void ticks_whose_numbers_were_seen_before_a_restart_are_delivered()
    {
        Script script = Script.Joined();
        var log = script.Log();
        script.Say(A(0, 150, A(Script.Hit, 2, 90)));
        script.Cut();
        script.Welcome(120, epoch: 2);
        script.Say(A(0, 121, A(Script.Hit, 2, 80)));
        Check.List("150:hit 121:hit", log);
        Check.That(script.Client.CommandTick < 150, "the command tick has gone back");
    }

    public static void a_drop_between_the_new_welcome_and_its_snapshot_still_asks_for_a_snapshot()
    {
        Script script = Script.Joined();
        script.Cut();
        Check.Equal(100, script.Sent("join").Single()["last_tick"].Int);
        script.Say(Op("welcome", "entity", 1, "match", "m", "tick", 90, "tick_hz", 100, "resume", "new", "hold_s", 30,
                      "has_snapshot", true, "epoch", 2));
        script.Cut();
        script.Wait(1);
        Check.That(!script.Sent("join").Single()["last_tick"].Exists, "it gives no last_tick");
    }
}
