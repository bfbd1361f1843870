// The formulas of docs/netcode.md, and what is drawn by them. A tick is 10 ms.
using System.Linq;
using Formshift;
using static Pack;
using static Script;

static class ClockTests
{
    /// <summary>The server's time is 1000 ticks ahead of the client's.</summary>
    sealed class Route
    {
        public readonly Clocks Clocks = new Clocks();
        public double NowS;

        public Route()
        {
            Script script = new Script();
            script.Welcome(1004);
            NowS = 0.1;
            Clocks.Start(script.Client.Welcome, 0, NowS);
        }

        public void Ping(double outTicks, double backTicks, int times = 1)
        {
            for (; times > 0; times--)
            {
                Wait(1.5);
                double arrival = NowS * 100 + 1000 + outTicks;
                var values = new System.Collections.Generic.List<Value>();
                Pong.Schema.AddBlanks(values);
                values[Pong.Schema.IndexOf("id")] = new Value { Number = Clocks.TakePing(NowS) };
                values[Pong.Schema.IndexOf("tick")] = new Value { Number = (int)arrival };
                values[Pong.Schema.IndexOf("elapsed_us")] =
                    new Value { Number = (int)System.Math.Round(arrival % 1 * 10000) };
                Wait((outTicks + backTicks) / 100);
                Clocks.OnPong(new Pong(new Fields(values, 0)), NowS);
            }
        }

        public void Wait(double seconds) => Clocks.Advance(NowS += seconds);

        public void Expect(double afterS, double lead, double lag)
        {
            Wait(afterS);
            Check.Near(lead, Clocks.CommandTime - NowS * 100 - 1000);
            Check.Near(lag, Clocks.ViewTime - NowS * 100 - 1000);
        }
    }

    public static void the_welcome_stands_in_until_the_first_pong_and_the_margin_until_the_eighth()
    {
        var route = new Route();
        route.Expect(0, lead: 4 + 1 + 6, lag: -6 - 3);
        route.Ping(2.5, 2);
        route.Expect(5, lead: 2.5 + 1 + 6, lag: -2 - 3);
        route.Ping(2.5, 2, times: 6);
        route.Expect(5, lead: 2.5 + 1 + 6, lag: -2 - 3);
        route.Ping(2.5, 2);
        route.Expect(5, lead: 2.5 + 1, lag: -2 - 3);
    }

    public static void jitter_widens_the_clocks_and_a_spike_is_capped_and_forgotten()
    {
        var route = new Route();
        route.Ping(6, 6, times: 15);
        route.Ping(8, 9);
        route.Expect(5, lead: 8 + (8 - 6) / 2 + 1, lag: -9 - 3);
        route.Ping(50, 50);
        route.Expect(5, lead: 6 + 7.5 + 1, lag: -6 - 5 - 3);
        route.Ping(6, 6, times: 16);
        route.Expect(5, lead: 6 + 1, lag: -6 - 3);
    }

    public static void clocks_slide_by_a_tenth_and_jump_past_250_ms()
    {
        var near = new Route();
        near.Ping(14, 16);
        near.Expect(0.2, lead: 11 + 2, lag: -9 - 2);
        var far = new Route();
        far.Ping(34, 36);
        far.Expect(0, lead: 34 + 1 + 6, lag: -36 - 3);
    }

    public static void a_changed_route_brings_a_burst()
    {
        foreach (int outTicks in new[] { 2, 5, 6, 8 })
        {
            var route = new Route();
            route.Ping(6, 6, times: 16);
            route.Ping(outTicks, 6);
            Check.Equal(outTicks == 2 || outTicks == 8, route.Clocks.TakePing(route.NowS + 0.06) != 0);
        }
    }

    public static void the_last_pong_of_a_burst_starts_no_other()
    {
        var route = new Route();
        route.Ping(6, 6, times: 15);
        route.Ping(2, 6);
        Check.Equal(0, route.Clocks.TakePing(route.NowS + 0.06));
    }

    public static void pings_come_in_a_burst_and_then_each_second()
    {
        Script script = Joined();
        Check.List("16 17 18", Enumerable.Range(0, 3).Select(_ =>
        {
            for (int i = 0; i < 256; i++)
                script.Wait(1 / 256.0);
            return script.Sent("ping").Count;
        }));
    }

    public static void commands_are_stamped_and_wait_for_the_welcome()
    {
        var script = new Script();
        script.Client.Switch("wolf");
        script.NowS = 0.105;
        script.Welcome(100);
        script.Wait(0.2);
        script.Client.Attack();
        // out is 100 and back 89.5, so the lead is 107 and the lag 86.5.
        Check.Equal(117 + 1, script.Sent("switch").Single()["tick"].Int);
        Check.Equal(137 + 1, script.Sent("attack").Single()["tick"].Int);
        Check.Near(30.5 + 86.5, script.Client.ViewTime);
        Check.Equal((int)script.Client.ViewTime, script.Sent("attack").Single()["seen_tick"].Int);
        script.Say(A(0, 500));
        Check.Equal(501, script.Client.CommandTick);
    }

    public static void others_are_drawn_on_their_exact_paths_and_never_between_teleports()
    {
        Script script = Joined();
        script.Say(A(0, 110, A(Moved, 2, 0, 0, 250, -250, 60)));
        script.Say(A(0, 120, A(Teleported, 2, 9000, 0)));
        Entity other = script.Client.Room.Find(2);
        Check.List("0 3 4 23 9000", new[] { 105, 111, 111.5, 119.5, 120 }.Select(tick => other.PlaceAt(tick).X));
        Check.Near(-3, other.PlaceAt(111).Z);
        script.Wait(0.145);
        Check.Near(4, script.Client.Pose(other).X);
    }

    public static void an_arc_is_highest_halfway()
    {
        Script script = Joined();
        script.Say(A(0, 101, A(Script.Gfx, 2, 1, 1000, 5000, 121, 800, "fly", "parabolic")));
        script.Wait(0.14);
        DrawPose place = script.Client.GfxPose(script.Client.Room.Gfx.Single());
        Check.Near(3000, place.X);
        Check.Near(800, place.Y);
    }

    static string Timers(Hud hud) =>
        $"{hud.PhaseLeftTicks}/{hud.PhaseWholeTicks} {hud.CooldownLeftTicks}/{hud.CooldownWholeTicks}";

    public static void an_attack_starts_the_wait_for_the_next()
    {
        Script script = Joined();
        script.Say(A(0, 300, A(AttackStarted, 1, "human")));
        Check.Equal(300 + 40 - 301, script.Client.Hud.AttackWaitTicks);
    }

    public static void the_hud_follows_events_and_rules()
    {
        Script script = Joined();
        Hud hud = script.Client.Hud;
        Check.List("invalid_target insufficient_energy invalid_target invalid_target",
                   new[] { "human", "wolf", "bat", "none" }.Select(script.Client.CheckSwitch));
        script.Wait(2.005);
        Check.Equal(10 + 5 * 208 / 100, hud.Energy);
        Check.That(script.Client.CanSwitch("wolf"), "it has the energy");
        script.Say(A(0, 300, A(Phase, 1, "windup", "wolf", 325)));
        Check.Equal(80, hud.SwitchWholeTicks);
        Check.Equal(380 - 308, hud.SwitchWaitTicks);
        Check.Equal($"{325 - 308}/25 0/30", Timers(hud));
        script.Say(A(0, 345, A(Phase, 1, "recovery", "wolf", 350), A(SwitchResult, 1, "human", "on_cooldown", true)));
        script.Say(A(0, 350, A(Phase, 1, "idle", "wolf", 380), A(SwitchResult, 1, "human", "on_cooldown")));
        Check.Equal("wolf idle human on_cooldown",
                    $"{hud.Form} {hud.Phase} {hud.BufferedForm} {script.Client.CheckSwitch("human")}");
        Check.Equal($"0/0 {380 - 351}/30", Timers(hud));
        script.Say(A(0, 380, A(SwitchResult, 1, "human", "insufficient_energy")));
        Check.Equal("", hud.BufferedForm);
        script.Say(A(0, 381, A(Died, 1)));
        Check.Equal("dead", script.Client.CheckSwitch("human"));
    }
}
