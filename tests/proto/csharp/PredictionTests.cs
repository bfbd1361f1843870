// The native predictor against the real server, and play without it.
using System;
using System.Collections.Generic;
using System.Linq;
using Formshift;

static class PredictionTests
{
    static Player JoinPredicting(Live live)
    {
        Player player = live.Join(options => options.Predict = true);
        live.Until("it predicts", () => player.Client.Prediction == PredictionState.Active);
        return player;
    }

    // A command that a busy machine makes late is rightly corrected, so such a run proves nothing and is
    // played again. A run whose commands were all on time must agree on every tick.
    public static void prediction_agrees_with_the_server()
    {
        Check.That(Enumerable.Range(0, 20).Any(_ => PlayOnTime()), "some run had no late command");
    }

    static bool PlayOnTime()
    {
        using (var live = new Live())
        {
            Player ann = JoinPredicting(live);
            Client client = ann.Client;
            Prediction native = client.Session.Prediction;
            Place start = client.Own.PlaceAt(client.Room.Tick);
            var predicted = new Dictionary<int, string>();
            Action<int> playFor = ticks =>
            {
                int until = client.CommandTick + ticks;
                live.Until("time passes", () =>
                {
                    if (native.Number(PredictedNumber.Tick) == client.CommandTick)
                        predicted[client.CommandTick] =
                            $"{native.Number(PredictedNumber.X)} {native.Number(PredictedNumber.Z)} {client.Hud.Phase}";
                    return client.CommandTick >= until;
                });
                predicted.Remove(client.CommandTick);
            };
            // Each command has a `face` behind it, whose event says when it applied.
            client.Steer(3333);
            client.Face(1);
            playFor(10);
            client.Switch("wolf");
            client.Face(2);
            playFor(35);
            client.Steer(null);
            client.Face(3);
            playFor(5);
            live.Until("the server is there too", () =>
                client.Room.Tick >= predicted.Keys.Max() && ann.Seen<FacedEvent>().Count == 3);
            IEnumerable<int> stamps = Pack.WithOp(ann.Sent, "face").Select(face => face["tick"].Int);
            IEnumerable<int> earlierStamps =
                ann.Sent.Select(Pack.Decode).Where(map => map["seq"].Int % 2 == 1).Select(map => map["tick"].Int);
            if (!stamps.SequenceEqual(earlierStamps) ||
                !stamps.SequenceEqual(ann.Seen<FacedEvent>().Select(e => e.Tick)))
                return false;

            foreach (KeyValuePair<int, string> sample in predicted)
                Check.Equal(ActualAt(sample.Key, ann, start), sample.Value);
            Check.Equal(0, client.Corrections);
            Check.Near(client.Own.PlaceAt(client.Room.Tick).X, client.Pose(client.Own).X);
            Check.That(client.Pose(client.Own).X > start.X + 1000, "it has moved");
            return true;
        }
    }

    static string ActualAt(int tick, Player player, Place start)
    {
        string phase = player.Seen<PhaseEvent>().LastOrDefault(e => e.Tick <= tick).Phase ?? "idle";
        MovedEvent moved = player.Seen<MovedEvent>().LastOrDefault(e => e.Tick <= tick);
        if (moved.Entity == 0)
            return $"{start.X} {start.Z} {phase}";
        int ticks = tick - moved.Tick;
        double x = moved.X + Math.Floor((moved.XRemainder + moved.Vx * ticks) / 60.0);
        double z = moved.Z + Math.Floor((moved.ZRemainder + moved.Vz * ticks) / 60.0);
        return $"{x} {z} {phase}";
    }

    public static void the_predicted_hud_answers_before_the_server_does_and_after_a_resume()
    {
        using (var live = new Live())
        {
            Player ann = JoinPredicting(live);
            Hud hud = ann.Client.Hud;
            Check.List("invalid_target success invalid_target", new[] { "human", "wolf", "狼" }.Select(ann.Client.CheckSwitch));
            ann.Tap.IsDeaf = true;
            ann.Client.Switch("wolf");
            Check.Equal("windup wolf 80", $"{hud.Phase} {hud.TargetForm} {hud.Energy}");
            Check.Equal("48/48", $"{hud.SwitchWaitTicks}/{hud.SwitchWholeTicks}");
            Check.Equal("on_cooldown", ann.Client.CheckSwitch("mist"));
            Check.Equal("idle", ann.Client.Own.Phase);
            ann.Tap.Cut();
            live.Await<FormChangedEvent>(ann);
            live.Until("it may switch again", () =>
                ann.Client.Prediction == PredictionState.Active && ann.Client.CanSwitch("mist"));
            Check.Equal("wolf", hud.Form);
            Check.Equal(1, ann.Seen<SwitchResultEvent>().Count);
        }
    }

    public static void a_switch_that_is_rate_limited_is_taken_back()
    {
        using (var server = new OwnServer("strict"))
        using (var live = new Live())
        {
            server.Start("--max-command-rate 10");
            Player ann = live.Join(options => { options.Port = server.Port; options.Predict = true; });
            live.Until("it predicts", () => ann.Client.Prediction == PredictionState.Active);
            Hud hud = ann.Client.Hud;
            // The server lets 20 through.
            for (int facing = 0; facing < 30; facing++)
                ann.Client.Face(facing);
            int seq = ann.Client.Switch("wolf");
            Check.Equal("wolf", hud.TargetForm);
            live.Until("it is rejected", () => ann.Seen<RejectedEvent>().Any(e => e.Seq == seq));
            Check.Equal("Active human idle 100", $"{ann.Client.Prediction} {hud.Form} {hud.Phase} {hud.Energy}");
        }
    }

    public static void a_correction_is_counted_though_the_game_has_not_polled_for_a_while()
    {
        using (var live = new Live())
        {
            Player director = live.Direct(), ann = JoinPredicting(live);
            int polledTick = ann.Client.CommandTick;
            ann.IsStalled = true;
            live.Until("the server is past that", () => director.Client.ViewTime > polledTick);
            director.Client.Director.Teleport(ann.Id, 100, 200);
            int tick = live.Await<TeleportedEvent>(director).Tick;
            live.Until("its state has been sent", () => director.Client.ViewTime > tick + 2);
            ann.IsStalled = false;
            live.Until("it is drawn there", () => ann.Client.Pose(ann.Client.Own).X == 100);
            Check.Equal(1, ann.Client.Corrections);
        }
    }

    public static void a_newer_rules_version_stops_prediction_and_not_play()
    {
        using (var live = new Live())
        {
            Player ann = live.Start(options => options.Predict = true);
            ann.AlterReceived = Player.Setting("rules_version", 127);
            PlayUnpredicted(live, ann, PredictionState.LibraryTooOld);
        }
    }

    internal static void PlayUnpredicted(Live live, Player player, PredictionState why)
    {
        Hud hud = live.Joined(player).Client.Hud;
        Check.That(player.Client.CanSwitch("wolf"), "it may switch");
        player.Client.Switch("wolf");
        Check.Equal("on_cooldown 48", $"{player.Client.CheckSwitch("mist")} {hud.SwitchWaitTicks}");
        Check.Equal("idle 100", $"{hud.Phase} {hud.Energy}");
        int leftInWindup = -1, expectedLeft = 0;
        player.Client.Events.Phase += e =>
        {
            if (e.Phase != "windup")
                return;
            leftInWindup = hud.SwitchWaitTicks;
            expectedLeft = Math.Max(0, e.Tick + 48 - player.Client.CommandTick);
        };
        live.Await<FormChangedEvent>(player);
        Check.Equal(expectedLeft, leftInWindup);
        Check.Equal($"wolf 48 {why}", $"{hud.Form} {hud.SwitchWholeTicks} {player.Client.Prediction}");
    }
}

/// <summary>These run in a process of their own, which cannot find the library.</summary>
static class WithoutPlugin
{
    public static void a_missing_library_is_not_asked_for_and_play_goes_on()
    {
        using (var live = new Live())
        {
            Player ann = live.Start(options => options.Predict = true);
            PredictionTests.PlayUnpredicted(live, ann, PredictionState.LibraryMissing);
            Check.That(!Pack.WithOp(ann.Sent, "join")[0]["predict"].Bool, "it does not ask for prediction");
        }
    }
}
