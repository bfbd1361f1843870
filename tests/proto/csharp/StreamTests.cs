// How frames become events, with a scripted server.
using System;
using System.Collections.Generic;
using System.Linq;
using Formshift;
using static Pack;
using static Script;

static class StreamTests
{
    public static void private_events_take_their_places_once_the_tick_is_whole()
    {
        Script script = Joined();
        List<string> log = script.Log();
        script.Say(A(2, 101, A(0, SwitchResult, 1), A(2, SwitchResult, 1), A(3, SwitchResult, 1), 7));
        script.Say(A(1, 101, A(Hit, 1), A(Novel, 1, "counts too")));
        Check.List("", log);
        script.Say(A(0, 101, A(Moved, 1)));
        Check.List("101:switch_result 101:hit 101:switch_result 101:moved 101:switch_result", log);
    }

    public static void what_is_unknown_is_skipped()
    {
        Script script = Joined();
        var hits = new List<string>();
        script.Client.Events.Hit += e => hits.Add($"{e.Damage}/{e.Hp}");
        script.Say(Op("novelty", "of", Map("any", A(1.5, "shape"))));
        script.Say(A(99, "no tick", Map()));
        script.Say(A(0, 101, A(500, 1, "no layout"), A(Hit, 2, 82, A(1, 2), 18, "a field too many")));
        Check.List("18/82", hits);
        Check.Equal(ClientState.Joined, script.Client.State);
    }

    public static void newer_choices_and_error_codes_come_through_as_text()
    {
        Script script = Joined();
        script.Say(A(0, 300, A(Phase, 1, "gliding", "wolf", 400)));
        Check.Equal("gliding 99", $"{script.Client.Hud.Phase} {script.Client.Hud.PhaseWholeTicks}");
        script.Say(Op("error", "code", "banished", "novelty", 1));
        Check.Equal("Closed banished", $"{script.Client.State} {script.Client.ErrorCode}");
    }

    public static void f9_a_number_counts_by_its_value()
    {
        var reader = new PackReader();
        var encodings = new Dictionary<string, int>
        {
            ["7f"] = 127, ["e0"] = -32, ["cc ff"] = 255, ["cd 23 28"] = 9000, ["ce 7f ff ff ff"] = int.MaxValue,
            ["cf 00 00 00 00 00 00 23 28"] = 9000, ["d0 80"] = -128, ["d1 dc d8"] = -9000,
            ["d2 80 00 00 00"] = int.MinValue,
            ["d3 ff ff ff ff ff ff dc d8"] = -9000, ["ca 46 0c a0 00"] = 9000, ["cb 40 c1 94 00 00 00 00 00"] = 9000,
        };
        foreach (KeyValuePair<string, int> encoding in encodings)
        {
            reader.OpenWhole(new ArraySegment<byte>(Hex(encoding.Key)));
            Check.Equal(encoding.Value, reader.ReadInt());
        }
    }

    public static void a_malformed_frame_closes_the_client_and_is_named()
    {
        ExpectFault("limit is 16384", Hex("00 00 40 01"));
        ExpectFault("limit is 16384", Hex("ff ff ff ff"));
        ExpectFault("cut short", Hex("00 00 00 00"));
        ExpectFault("cut short", Framed(Hex("dd ff ff ff ff")));
        ExpectFault("cut short", Framed(Hex("db 7f ff ff ff")));
        ExpectFault("cut short", Framed(Enumerable.Repeat((byte)0x91, 16384).ToArray()));
        ExpectFault("bytes follow", Framed(Hex("92 00 65 00")));
        ExpectFault("0xc1", Framed(Hex("c1")));
        ExpectFault("ext", Framed(Hex("d4 00 00")));
        ExpectFault("UTF-8", Framed(Hex("93 03 00 a1 ff")));
        ExpectFault("a map", Framed(Encode(7)));
        ExpectFault("no op", Framed(Encode(Map("tick", 1))));
        ExpectFault("whole", Framed(Encode(A(0, 101, A(Hit, 1, 1.5)))));
        ExpectFault("needs 2", Framed(Encode(A(0, 101, A(Hit)))));
        ExpectFault("name 5", Framed(Encode(A(0, 101, A(Hit, 1), A(Phase, 1, 5)))));
        ExpectFault("strings start at 9", Framed(Encode(A(3, 9, "gap"))));
        ExpectFault("no last frame", Framed(Encode(A(1, 101))).Concat(Framed(Encode(A(0, 102)))).ToArray());
    }

    static void ExpectFault(string partOfMessage, byte[] bytes)
    {
        Script script = Joined();
        List<string> log = script.Log();
        script.Feed(bytes);
        Check.Equal("bad_stream", script.Client.ErrorCode);
        Check.Contains(partOfMessage, script.Client.ErrorMessage);
        Check.List("", log);
    }

    public static void f10_a_checksum_keeps_every_bit()
    {
        Script script = Joined();
        script.Say(Op("result", "match", "m", "ticks", 101, "checksum", "ffffffffffffff01"));
        Check.Equal("ffffffffffffff01", script.Client.Result.Value.Checksum);
    }

    public static void a_handler_that_throws_loses_no_other_event()
    {
        Script script = Joined();
        List<string> log = script.Log();
        script.Client.Events.Hit += e => script.Client.Poll();
        Check.Throws<InvalidOperationException>(() =>
            script.Say(A(0, 101, A(Moved, 1), A(Hit, 1, 5), A(Teleported, 1))));
        script.Say(A(0, 102, A(Moved, 1)));
        Check.List("101:moved 101:teleported 102:moved", log);
        Check.Equal(5, script.Client.Own.Hp);
    }

    public static void a_handler_may_leave()
    {
        Script script = Joined();
        List<string> log = script.Log();
        script.Client.Events.Hit += e => script.Client.Dispose();
        script.Say(A(0, 101, A(Hit, 1), A(Moved, 1)));
        Check.List("101:hit", log);
        Check.Equal("left", script.Client.ErrorCode);
        Check.Equal(0, script.Client.Attack());
    }

    public static void a_frame_of_play_makes_no_garbage()
    {
        Script script = Joined();
        Client client = script.Client;
        script.Link.Sent = null;
        const int FrameCount = 1000;
        byte[][] ticks = Enumerable.Range(1, 2 * FrameCount).Select(i =>
            Framed(Encode(A(2, 100 + i, A(0, SwitchResult, 1, "wolf", "success"), 2 * i)))
                .Concat(Framed(Encode(A(0, 100 + i, A(Moved, 2, i, 0, 100), A(Hit, 2, 50),
                                        A(Phase, 1, "windup", "wolf")))))
                .Concat(Framed(Encode(Op("ping", "id", i)))).ToArray()).ToArray();
        int hits = 0;
        client.Events.Hit += e => hits++;
        long before = 0;
        for (int i = 0; i < ticks.Length; i++)
        {
            // The first half lets the buffers grow.
            if (i == FrameCount)
                before = GC.GetAllocatedBytesForCurrentThread();
            script.NowS += 0.01;
            client.Steer(i);
            client.Attack();
            script.Feed(ticks[i]);
            client.CanSwitch("wolf");
            foreach (Entity entity in client.Room.Entities)
                client.Pose(entity);
        }
        long madeBytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Check.That(before > 0, "allocation is being counted");
        Check.Equal(ticks.Length, hits);
        Check.That(madeBytes < FrameCount, $"{madeBytes} bytes are less than one a frame");
    }
}
