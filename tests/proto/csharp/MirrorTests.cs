// A mirror that has followed events equals one that is built from a snapshot, through a busy fight.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Formshift;

static class MirrorTests
{
    public static void mirrors_agree_in_the_arena() =>
        Compare("arena", "lair", "Stage=fly", "Stage=state", "Name=bleeding", "Skill=blood_bolt", "Phase=windup",
                "Stance=jump", "Name=score", "IsAlive=False");

    public static void mirrors_agree_in_wuxia() => Compare("wuxia", null, "Stage=", "Skill=", "IsWeaponVisible=True");

    static void Compare(string pack, string map, params string[] mustBeSeen)
    {
        using (var live = new Live())
        {
            Player director = live.Direct(pack, map), follower = live.Join(options => options.Role = "spectator");
            var snapshots = new List<Room>();
            var random = new Random(1);
            var unseen = new HashSet<string>(mustBeSeen);
            live.Until("all has been seen: " + string.Join(" ", unseen), () =>
            {
                Stir(director.Client, random);
                Player joiner = live.Join(options => options.Role = "spectator");
                joiner.Client.Dispose();
                snapshots.Add(SnapshotOf(joiner));
                string seen = Describe(snapshots.Last());
                unseen.RemoveWhere(seen.Contains);
                return unseen.Count == 0 && snapshots.Count >= 60;
            });
            live.Until("the follower has caught up", () => follower.Client.Room.Tick > snapshots.Last().Tick);
            var script = new Script();
            Room room = script.Client.Room;
            var waiting = new Queue<Room>(snapshots);
            foreach (byte[] frame in FramesOf(follower))
            {
                while (waiting.Count > 0 && waiting.Peek().Tick < TickOf(frame))
                {
                    // A tick with no events is not sent.
                    room.Tick = waiting.Peek().Tick;
                    ExpectSame(waiting.Dequeue(), room);
                }
                script.Feed(Pack.Framed(frame));
            }
            Check.Equal(0, waiting.Count);
        }
    }

    /// <summary>-1 if the frame is no part of a tick.</summary>
    static int TickOf(byte[] frame)
    {
        var reader = new PackReader();
        reader.Open(new ArraySegment<byte>(frame));
        bool isTick = reader.Kind == PackKind.Array && reader.ReadArray() >= 2 && reader.ReadInt() <= 2;
        return isTick ? reader.ReadInt() : -1;
    }

    static void ExpectSame(Room snapshot, Room followed)
    {
        string[] expected = Describe(snapshot).Split('\n'), actual = Describe(followed).Split('\n');
        Check.Equal(string.Join("\n", expected.Except(actual)), string.Join("\n", actual.Except(expected)));
    }

    /// <summary>The room as its snapshot left it, without the ticks that came in the same read.</summary>
    static Room SnapshotOf(Player joiner)
    {
        var script = new Script();
        foreach (byte[] frame in FramesOf(joiner).TakeWhile(_ => script.Client.State == ClientState.Joining))
            script.Feed(Pack.Framed(frame));
        return script.Client.Room;
    }

    static IEnumerable<byte[]> FramesOf(Player player)
    {
        var stream = new ByteQueue();
        stream.Add(player.Received.ToArray(), 0, player.Received.Count);
        for (ArraySegment<byte> frame; Frames.TryTake(stream, out frame);)
            yield return frame.ToArray();
    }

    static void Stir(Client client, Random random)
    {
        Director director = client.Director;
        Entity[] players = client.Room.Entities.Where(entity => entity.Kind == "player").ToArray();
        if (players.Length < 6)
            director.Spawn(name: "p", x: random.Next(-4000, 4000), z: random.Next(-3000, 3000));
        Func<string, string> anyOf = table =>
            client.Room.Rules[table][random.Next(client.Room.Rules[table].Count)].Name;
        foreach (int id in players.Select(player => player.Id))
        {
            int other = client.Room.Entities.ElementAt(random.Next(client.Room.Entities.Count)).Id;
            switch (random.Next(40))
            {
                case 0: case 1: director.Move(id, random.Next(36000), random.Next(101)); break;
                case 2: director.Switch(id, anyOf("forms")); break;
                case 3: case 4: director.Attack(id, random.Next(36000)); break;
                case 5: case 6: case 7: director.Cast(id, anyOf("skills"), other); break;
                case 8: director.Cast(id, anyOf("skills")); break;
                case 9: director.Stance(id, random.Next(2) == 0 ? "jump" : anyOf("stances")); break;
                case 10: director.Damage(other, 40); break;
                case 11: director.Teleport(id, random.Next(-900, 900), 0); break;
                case 12: director.SetKey("score", add: 1, entity: random.Next(2) * id); break;
                case 13: director.SetKey("score", entity: id); break;
                case 14: director.SetTeam(id, random.Next(3)); break;
                case 15: director.Freeze(id, random.Next(4) == 0); break;
                case 16: director.Revive(id); break;
                case 17: director.Equip(id, anyOf("weapons")); break;
                case 18: director.Transform(id, random.Next(2) * 0x41); break;
                case 19: director.Stance(id, "stand"); break;
                case 20: director.Despawn(id); break;
            }
        }
    }

    static string Describe(Room room) => string.Join("\n",
        room.Entities.Select(entity =>
            Show(entity) + Show(entity.PlaceAt(room.Tick)) + Show(new[] { 0, 1, 2 }.Select(entity.ClipOn)))
            .Concat(room.Gfx.Select(gfx => Show(gfx))).Concat(new[] { Show(room.Keys) }));

    // By reflection, so that whatever the mirror gains is compared too.
    static string Show(object value)
    {
        if (value == null || value is string || value.GetType().IsPrimitive)
            return $"{value}";
        if (value is IEnumerable)
            return $"[{string.Join(", ", ((IEnumerable)value).Cast<object>().Select(Show).OrderBy(item => item))}]";
        IEnumerable<string> members =
            value.GetType().GetProperties().Select(member => $"{member.Name}={Show(member.GetValue(value))}")
            .Concat(value.GetType().GetFields().Select(member => $"{member.Name}={Show(member.GetValue(value))}"));
        return $"({string.Join(" ", members)})";
    }
}
