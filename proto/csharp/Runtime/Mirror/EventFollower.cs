// Keeps the mirror up to date from events. It subscribes first, so it runs before the game's handlers.
namespace Formshift
{
    static class EventFollower
    {
        public static void Attach(Room room, Events events)
        {
            FollowLives(room, events);
            FollowMovement(room, events);
            FollowFighting(room, events);
            FollowSecrets(room, events);
            FollowPresentation(room, events);
        }

        static void FollowLives(Room room, Events events)
        {
            events.Spawned += e =>
            {
                room.EntitiesById[e.Entity] = new Entity(room, e.Entity)
                {
                    Name = e.Name, Player = e.Player, Kind = e.Kind, Row = e.Row, Team = e.Team, Hp = e.Hp,
                    MaxHp = e.Hp, Form = e.Form, Model = e.Model,
                };
                Put(room, e.Entity, e.Tick, e.X, e.Z, e.Facing);
            };
            events.Despawned += e => room.EntitiesById.Remove(e.Entity);
            events.Leave += e => room.EntitiesById.Remove(e.Entity);
            events.Hit += e => room[e.Entity].Hp = e.Hp;
            events.Healed += e => room[e.Entity].Hp = e.Hp;
            events.PickedUp += e =>
            {
                room[e.Entity].Hp = 0;
                room[e.Entity].ReviveTick = e.ReviveTick;
            };
            events.Died += e =>
            {
                Entity entity = room[e.Entity];
                entity.Hp = entity.PhaseEndsTick = 0;
                entity.ReviveTick = entity.Kind == "npc" ? 0 : e.ReviveTick;
                entity.Secrets.BufferedForm = "";
            };
            events.Revived += e =>
            {
                room[e.Entity].ReviveTick = 0;
                room[e.Entity].Hp = e.Hp;
                Put(room, e.Entity, e.Tick, e.X, e.Z, e.Facing);
            };
            events.MaxHpChanged += e =>
            {
                room[e.Entity].MaxHp = e.MaxHp;
                room[e.Entity].Hp = e.Hp;
            };
            events.TeamChanged += e => room[e.Entity].Team = e.Team;
            events.Frozen += e => room[e.Entity].IsFrozen = e.Frozen;
            events.Key += e =>
            {
                if (e.Removed)
                    room.KeysOf(e.Entity).Remove(e.Key);
                else
                    room.KeysOf(e.Entity)[e.Key] = new StoredKey { Name = e.Key, Number = e.Number, Text = e.Text };
            };
        }

        static void FollowMovement(Room room, Events events)
        {
            events.Moved += e => room[e.Entity].Trail.Add(new Leg
            {
                Tick = e.Tick, X = e.X, Z = e.Z, Vx = e.Vx, Vz = e.Vz,
                XRemainder = e.XRemainder, ZRemainder = e.ZRemainder,
            }, room.TickHz);
            events.Faced += e => room[e.Entity].Facing = e.Facing;
            events.Teleported += e => Put(room, e.Entity, e.Tick, e.X, e.Z, e.Facing);
            events.Stance += e =>
            {
                room[e.Entity].Stance = e.Stance;
                room[e.Entity].StanceEndsTick = e.EndsTick;
            };
        }

        static void Put(Room room, int id, int tick, int x, int z, int facing)
        {
            room[id].Trail.Add(new Leg { Tick = tick, X = x, Z = z, IsJump = true }, room.TickHz);
            room[id].Facing = facing;
        }

        static void FollowFighting(Room room, Events events)
        {
            events.Phase += e =>
            {
                Entity entity = room[e.Entity];
                entity.Phase = e.Phase;
                entity.PhaseEndsTick = e.EndsTick;
                entity.TargetForm = e.Phase == "idle" ? "" : e.Form;
                if (e.Phase == "idle" || e.Phase == "recovery")
                    entity.Form = e.Form;
            };
            events.FormChanged += e => room[e.Entity].Form = e.To;
            events.AttackStarted += e =>
            {
                // No event gives the attack speed, so this takes it to be normal.
                RuleNode form = room.Rules["forms"][e.Form];
                if (form.Exists)
                    room[e.Entity].AttackReadyTick = e.Tick + room.TicksOf(form["attack"]["interval_ms"].Int);
            };
            events.SkillPhase += e =>
            {
                bool isOver = e.Phase == "done" || e.Phase == "cancelled";
                room[e.Entity].Cast = isOver ? (Cast?)null : new Cast
                {
                    Skill = e.Skill, Phase = e.Phase, Attack = e.Attack, Section = e.Section, EndsTick = e.EndsTick,
                };
            };
            events.StatusApplied += e => room[e.Entity].StatusesByName[e.Status] = new Status
            {
                Name = e.Status, By = e.By, Stacks = e.Stacks, EndsTick = e.EndsTick,
            };
            events.StatusEnded += e => room[e.Entity].StatusesByName.Remove(e.Status);
        }

        static void FollowSecrets(Room room, Events events)
        {
            events.SwitchResult += e =>
            {
                Entity entity = room[e.Entity];
                // The first answer once the cooldown is over is the buffered request's own.
                if (e.Buffered || entity.PhaseEndsTick == 0)
                    entity.Secrets.BufferedForm = e.Buffered ? e.Form : "";
            };
            events.Energy += e =>
            {
                Secrets secrets = room[e.Entity].Secrets;
                secrets.EnergyTick = e.Tick;
                secrets.Energy = e.Energy;
                secrets.EnergyRemainder = e.Remainder;
                secrets.RegenPerS = e.RegenPerS;
                secrets.MaxEnergy = e.Max;
            };
            events.Modified += e =>
            {
                Secrets secrets = room[e.Entity].Secrets;
                secrets.WindupDeltaMs = e.WindupDeltaMs;
                secrets.CooldownDeltaMs = e.CooldownDeltaMs;
                secrets.CostDiscountPercent = e.CostDiscountPercent;
            };
            events.Unlocked += e => room[e.Entity].Secrets.UnlockedForms.Add(e.Form);
            events.Skill += e => room[e.Entity].Secrets.SkillReadyTicks[e.Skill] = e.ReadyTick;
        }

        static void FollowPresentation(Room room, Events events)
        {
            events.Action += e =>
            {
                if (e.Channel >= 0 && e.Channel < Entity.ChannelCount)
                    room[e.Entity].Clips[e.Channel] = e.Clip == "" ? (Clip?)null : new Clip
                    {
                        Name = e.Clip, Action = e.Action, StartTick = e.Tick, EndsTick = e.EndsTick,
                        SpeedPercent = e.SpeedPercent, BlendMs = e.BlendMs, Looping = e.Looping, NoFx = e.NoFx,
                    };
            };
            events.Gfx += e =>
            {
                if (e.Stage == "end")
                    room.GfxByInstance.Remove(e.Instance);
                else if (e.Stage != "cue")
                    room.GfxByInstance[e.Instance] = new Gfx
                    {
                        Instance = e.Instance, Entity = e.Entity, Stage = e.Stage, Path = e.Path, Hook = e.Hook,
                        OnWeapon = e.OnWeapon, ScalePercent = e.ScalePercent, StartTick = e.Tick, EndsTick = e.EndsTick,
                        X = e.X, Z = e.Z, Attack = e.Attack, Flight = e.Flight, Target = e.Target, ToX = e.ToX,
                        ToZ = e.ToZ, SpeedMmPerS = e.SpeedMmPerS, HeightMm = e.HeightMm,
                    };
            };
            events.Sfx += e =>
            {
                if (e.Stop)
                    room[e.Entity].Sounds.Remove(e.Path);
                else if (e.Looping)
                    room.Find(e.Entity)?.Sounds.Add(e.Path);
            };
            events.Weapon += e =>
            {
                room[e.Entity].Weapon = e.Weapon;
                room[e.Entity].IsWeaponVisible = e.Visible;
            };
            events.ShapeChanged += e =>
            {
                room[e.Entity].Shape = e.Shape;
                room[e.Entity].Model = e.Model;
            };
            events.Flipbook += e => room[e.Entity].FlipbookFrame = e.Frame;
            events.Anchor += e => room[e.Entity].AnchorMm = e.HeightMm;
            events.Submesh += e =>
            {
                if (e.Hide != "")
                    room[e.Entity].Hidden.UnionWith(e.Hide.Split(','));
                if (e.Show != "")
                    room[e.Entity].Hidden.ExceptWith(e.Show.Split(','));
            };
        }
    }
}
