// Heartbeats, resuming and input, with a scripted server and a fake clock.
using System;
using System.Collections.Generic;
using System.Linq;
using Formshift;
using static Pack;
using static Script;

static class SessionTests
{
    public static void pings_are_answered_and_5_s_of_silence_is_a_drop()
    {
        Script script = Joined();
        Check.That(script.Sent("join")[0]["heartbeat"].Bool, "it asks for heartbeats");
        script.Say(Op("ping", "id", 70000));
        Check.Equal(70000, script.Sent("pong").Single()["id"].Int);
        script.Wait(4.9);
        Check.Equal(ClientState.Joined, script.Client.State);
        script.Wait(0.2);
        Check.Equal(ClientState.Resuming, script.Client.State);
    }

    public static void a_resume_forgets_half_a_tick_and_sends_what_the_server_lacks()
    {
        Script script = Joined();
        List<string> log = script.Log();
        script.Client.Face(1);
        script.Client.Face(2);
        script.Client.Face(3);
        int thirdTick = script.Sent("face")[2]["tick"].Int;
        script.Say(A(0, 101, A(Hit, 1, 90)));
        script.Say(A(1, 102, A(Moved, 1)));
        script.Cut();
        script.Wait(1);
        Check.Equal(4, script.Client.Face(4));
        Check.Equal("token", script.Sent("join")[0]["resume"].Text);
        Check.Equal(101, script.Sent("join")[0]["last_tick"].Int);
        script.Welcome(200, hasSnapshot: false, seq: 2);
        script.Say(A(0, 102, A(Moved, 1), A(Hit, 1, 80)));
        Check.List("101:hit 102:moved 102:hit", log);
        Check.List("3=3 4=4", script.Sent("face").Select(face => $"{face["seq"].Int}={face["facing"].Int}"));
        Check.Equal(thirdTick, script.Sent("face")[0]["tick"].Int);
    }

    public static void the_game_is_told_when_a_snapshot_replaces_events()
    {
        var script = new Script();
        var replaced = new List<bool>();
        script.Client.SnapshotLoaded += replaced.Add;
        script.Welcome(100);
        script.Say(A(0, 101, A(Hit, 1, 5)));
        script.Cut();
        script.Welcome(900);
        Check.List("False True", replaced);
        Check.Equal(100, script.Client.Own.Hp);
    }

    public static void it_retries_at_once_then_backs_off_until_the_hold_is_over()
    {
        Script script = Joined();
        var dialsS = new List<double>();
        for (int count = 1; script.Client.State != ClientState.Closed && script.NowS < 60; script.Wait(1 / 64.0))
        {
            if (script.Links.Count > count)
                dialsS.Add(script.NowS);
            count = script.Links.Count;
            script.Link.State = LinkState.Ended;
        }
        Check.That(dialsS[0] < 0.05, "the first try is at once");
        Check.List("0.25 0.5 1 2 2", dialsS.Zip(dialsS.Skip(1), (a, b) => Math.Round((b - a) * 4) / 4).Take(5));
        Check.Equal(30, (int)script.NowS);
        Check.Equal("disconnected", script.Client.ErrorCode);
    }

    public static void only_timeout_and_slow_reader_are_not_fatal()
    {
        foreach (string code in new[] { "timeout", "slow_reader", "replaced", "removed", "a_newer_code" })
        {
            Script script = Joined();
            script.Say(Op("error", "code", code, "message", "why"));
            bool resumes = code == "timeout" || code == "slow_reader";
            Check.Equal(resumes ? ClientState.Resuming : ClientState.Closed, script.Client.State);
            Check.Equal(resumes ? "" : code, script.Client.ErrorCode);
        }
    }

    public static void a_director_joins_again_and_repeats_no_command()
    {
        var script = new Script("director");
        script.Welcome(100, entity: 0);
        script.Client.Director.Damage(1, 10);
        script.Cut();
        script.Client.Director.Damage(2, 20);
        script.Welcome(150, entity: 0);
        Check.That(!script.Sent("join")[0]["resume"].Exists, "it has no token");
        Check.Equal("director", script.Sent("join")[0]["role"].Text);
        Check.List("20", script.Sent("damage").Select(damage => damage["amount"].Int));
    }

    public static void unacknowledged_commands_stay_within_the_servers_limit()
    {
        Script script = Joined();
        int taken = Enumerable.Range(0, 1000).Count(_ => script.Client.Attack(9000) != 0);
        Check.That(taken > 150 && script.Link.Sent.Sum(frame => frame.Length) < 16384,
                   $"{taken} commands fit in 16 KiB");
        script.Say(A(2, 101, 1));
        script.Say(A(0, 101));
        Check.Equal(taken + 1, script.Client.Attack(9000));
    }

    public static void steering_is_sent_on_a_change_and_after_the_server_has_stopped_it()
    {
        Script script = Joined();
        Func<IEnumerable<string>> moves = () =>
            script.Sent("move").Select(move => $"{move["dir"].Int}@{move["speed_percent"].Int}");
        foreach (int? dir in new int?[] { null, 9000, 9000, null, null, -9000, 27000 })
        {
            script.Client.Steer(dir);
            script.Wait(0.02);
        }
        Check.List("9000@100 0@0 27000@100", moves());
        script.Cut();
        script.Welcome(110, hasSnapshot: false, seq: 3);
        script.Client.Steer(27000);
        script.Client.Steer(27000);
        script.Say(A(0, 111, A(Died, 1)));
        script.Client.Steer(100);
        script.Wait(0.2);
        script.Client.Steer(27000);
        script.Say(A(0, 112, A(Revived, 1, 100)));
        Check.List("27000@100 27000@100", moves());
    }

    public static void steering_on_a_fast_display_sends_one_move_a_tick_and_the_last_one()
    {
        Script script = Joined();
        for (int frame = 1; frame <= 360; frame++)
        {
            script.Wait(1.0 / 360);
            script.Client.Steer(frame);
        }
        script.Wait(0.02);
        List<RuleNode> moves = script.Sent("move");
        Check.That(moves.Count >= 100, "each tick has a move");
        Check.Equal(moves.Count, moves.Select(move => move["tick"].Int).Distinct().Count());
        Check.Equal(360, moves.Last()["dir"].Int);
    }

    public static void a_stop_that_is_rate_limited_is_sent_again()
    {
        Script script = Joined();
        script.Client.Steer(9000);
        script.Wait(0.02);
        script.Client.Steer(null);
        for (int seq = 1; seq <= 2; seq++)
        {
            script.Say(A(2, 100 + seq, A(0, Rejected, 1, "rate_limited", seq), seq));
            script.Say(A(0, 100 + seq));
            script.Wait(0.1);
        }
        Check.List("100 0 0", script.Sent("move").Select(move => $"{move["speed_percent"].Int}"));
    }

    public static void a_draining_notice_counts_down_and_is_of_one_connection()
    {
        Script script = Joined();
        var told = new List<string>();
        script.Client.Draining += seconds => told.Add($"{seconds}");
        Check.That(script.Client.DrainSeconds == null, "there is no notice yet");
        script.Say(Op("draining", "seconds", 3));
        script.Wait(1);
        Check.Equal(2.0, script.Client.DrainSeconds.Value);
        script.Wait(2.5);
        Check.Equal(0.0, script.Client.DrainSeconds.Value);
        Check.List("3", told);
        script.Cut();
        Check.That(script.Client.DrainSeconds == null, "the notice is forgotten");
    }

    public static void it_does_not_come_back_once_it_has_been_sent_away()
    {
        foreach (string code in new[] { "kicked", "rate_limited", "draining", "overloaded" })
        {
            Script script = Joined();
            script.Say(Op("error", "code", code));
            script.Cut();
            script.Wait(3);
            Check.Equal(code, script.Client.ErrorCode);
            Check.Equal(1, script.Links.Count);
        }
    }

    public static void a_held_key_fires_once()
    {
        Client client = Joined().Client;
        Check.List("False True False False True",
                   new[] { false, true, true, false, true }.Select(isDown => client.Pressed("a", isDown)));
        Check.That(client.Pressed("b", true), "each key has its own edge");
    }

    public static void bad_options_are_refused_at_once()
    {
        Check.Throws<ArgumentException>(() => Client.Connect(new ClientOptions()));
        Check.Throws<ArgumentException>(() => Client.Connect(new ClientOptions { Room = "r", Port = 0 }));
        Check.Throws<ArgumentException>(() => Client.Connect(new ClientOptions { Room = "r", CertificateSha256 = "" }));
        Check.Throws<ArgumentException>(() => Client.Connect(new ClientOptions { Room = new string('r', 20000) }));
    }
}
