// A zone on the real server: what comes into view and leaves it.
using System.Linq;
using Formshift;

static class ZoneTests
{
    const int Npc = 1;

    static string IdsOf(Player player) => string.Join(" ", player.Client.Room.Entities.Select(e => e.Id));

    public static void in_a_zone_an_entity_leaves_and_enters_again_where_it_is()
    {
        using (var live = new Live())
        {
            Director director = live.Direct("glade").Client.Director;
            Player ann = live.Join(), bob = live.Join(options => options.Name = "bob");
            Check.Equal(5000, ann.Client.Welcome.ViewRadiusMm);
            director.Teleport(bob.Id, 40000, 0);
            live.Await<LeaveEvent>(ann);
            Check.Equal($"{ann.Id}", IdsOf(ann));
            bob.Client.Switch("wolf");
            live.Await<FormChangedEvent>(bob);

            string entered = null;
            int snapshots = 0;
            ann.Client.SnapshotLoaded += _ => snapshots++;
            ann.Client.Events.Enter += e =>
            {
                Entity entity = ann.Client.Room.Find(e.Entity);
                DrawPose place = ann.Client.Pose(entity);
                entered = $"{entity.Name} {place.X} {place.Z} {entity.Form == "wolf" || entity.TargetForm == "wolf"}";
            };
            director.Teleport(bob.Id, 3000, 2000);
            live.Await<EnterEvent>(ann);
            Check.Equal("bob 3000 2000 True", entered);
            Check.Equal(0, snapshots);
        }
    }

    public static void in_a_zone_a_spectators_watch_holds_across_a_drop()
    {
        using (var live = new Live())
        {
            Player watcher = live.Join(options => { options.Pack = "glade"; options.Role = "spectator"; });
            Player ann = live.Join();
            Check.That(ann.Id != Npc, "the NPC came first");
            watcher.Client.Watch(Npc);
            live.Until("it sees only the NPC", () => IdsOf(watcher) == $"{Npc}");
            bool hasRejoined = false;
            watcher.Client.SnapshotLoaded += _ => hasRejoined = true;
            watcher.Tap.Cut();
            live.Until("it sees only the NPC again", () => hasRejoined && IdsOf(watcher) == $"{Npc}");
            watcher.Client.WatchAt(0, 1000);
            live.Until("it sees only ann", () => IdsOf(watcher) == $"{ann.Id}");
        }
    }

    public static void in_a_zone_a_player_resumes_by_snapshot_and_is_predicted()
    {
        using (var live = new Live())
        {
            Player ann = live.Join(options => { options.Pack = "glade"; options.Predict = true; });
            bool isReplaced = false;
            ann.Client.SnapshotLoaded += replacesEvents => isReplaced = replacesEvents;
            ann.Tap.Cut();
            live.Until("it predicts again", () => isReplaced && ann.Client.Prediction == PredictionState.Active);
            ann.Client.Switch("wolf");
            Check.Equal("windup", ann.Client.Hud.Phase);
            live.Await<FormChangedEvent>(ann);
        }
    }
}
