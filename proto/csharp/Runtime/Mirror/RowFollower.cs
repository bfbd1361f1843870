// Builds the mirror from a snapshot, and adds what comes into view in a zone.
namespace Formshift
{
    static class RowFollower
    {
        public static void Attach(Room room, Rows rows)
        {
            rows.Entity += row => room.EntitiesById[row.Id] = EntityOf(room, row);
            rows.Unlock += row => room[row.Owner].Secrets.UnlockedForms.Add(row.Form);
            rows.KnownSkill += row => room[row.Owner].Secrets.SkillReadyTicks[row.Skill] = row.ReadyTick;
            rows.LoopingSound += row => room[row.Owner].Sounds.Add(row.Path);
            rows.HiddenSubmesh += row => room[row.Owner].Hidden.Add(row.Name);
            rows.StoredKey += row =>
                room.KeysOf(row.Owner)[row.Key] =
                    new StoredKey { Name = row.Key, Number = row.Number, Text = row.Text };
            rows.ActiveStatus += row => room[row.Owner].StatusesByName[row.Status] = new Status
            {
                Name = row.Status, By = row.By, Stacks = row.Stacks, EndsTick = EndOf(row.Tick, row.Ticks),
            };
            rows.ChannelClip += row =>
            {
                if (row.IsPlaying && row.Channel >= 0 && row.Channel < Entity.ChannelCount)
                    room[row.Owner].Clips[row.Channel] = new Clip
                    {
                        Name = row.Clip, Action = row.Action, StartTick = row.StartTick,
                        EndsTick = EndOf(row.StartTick, row.Ticks), SpeedPercent = row.SpeedPercent,
                        BlendMs = row.BlendMs, Looping = row.Looping, NoFx = row.NoFx,
                    };
            };
            rows.LastingGfx += row => room.GfxByInstance[row.Id] = new Gfx
            {
                Instance = row.Id, Entity = row.Owner, Stage = row.Stage, Path = row.Path, Hook = row.Hook,
                OnWeapon = row.OnWeapon, ScalePercent = row.ScalePercent, StartTick = row.StartTick,
                EndsTick = row.EndsTick, X = row.X, Z = row.Z, Attack = row.Attack,
                Flight = row.Stage == "fly" ? row.FlightPath : "", Target = row.Target, ToX = row.ToX, ToZ = row.ToZ,
                SpeedMmPerS = row.SpeedMmPerS, HeightMm = row.HeightMm,
            };
        }

        static int EndOf(int tick, int ticks) => ticks == 0 ? 0 : tick + ticks;

        static Entity EntityOf(Room room, EntityRow row)
        {
            var entity = new Entity(room, row.Id)
            {
                Name = row.Name, Player = row.Player, Team = row.Team, Hp = row.Hp, MaxHp = row.MaxHp,
                Kind = row.Npc != "" ? "npc" : row.Matter != "" ? "matter" : "player",
                Row = row.Npc != "" ? row.Npc : row.Matter, IsFrozen = row.IsFrozen, Facing = row.Facing,
                Form = row.Form, TargetForm = row.TargetForm, Phase = row.Phase,
                PhaseEndsTick = row.Tick + (row.Phase == "idle" ? row.CooldownTicks : row.PhaseTicks),
                AttackReadyTick = EndOf(row.Tick, row.AttackWaitTicks),
                Stance = row.Stance, StanceEndsTick = EndOf(row.Tick, row.StanceTicks), Model = row.Model,
                Shape = row.Shape, Weapon = row.ShownWeapon, IsWeaponVisible = row.ShownVisible,
                FlipbookFrame = row.FlipbookFrame, AnchorMm = row.AnchorMm,
                // An NPC's row does not say whether it revives or is removed when that time is up.
                ReviveTick = row.Npc != "" ? 0 : EndOf(row.Tick, row.ReviveTicks),
            };
            if (row.Skill != "")
                entity.Cast = new Cast
                {
                    Skill = row.Skill, Phase = row.SkillPhase, Attack = row.SkillAttack, Section = row.SkillSection,
                    EndsTick = row.Tick + row.SkillTicks,
                };
            entity.Trail.Add(new Leg
            {
                Tick = row.Tick, X = row.X, Z = row.Z, Vx = row.Vx, Vz = row.Vz,
                XRemainder = row.XRemainder, ZRemainder = row.ZRemainder,
            }, room.TickHz);
            FillSecrets(entity.Secrets, row, room.Rules["energy"]);
            return entity;
        }

        static void FillSecrets(Secrets secrets, EntityRow row, RuleNode energyRules)
        {
            secrets.SnapshotSeq = row.LastSeq;
            secrets.BufferedForm = row.BufferedForm;
            secrets.WindupDeltaMs = row.WindupDeltaMs;
            secrets.CooldownDeltaMs = row.CooldownDeltaMs;
            secrets.CostDiscountPercent = row.CostDiscountPercent;
            secrets.EnergyTick = row.Tick;
            secrets.Energy = row.Energy;
            secrets.EnergyRemainder = row.EnergyRemainder;
            secrets.RegenPerS = row.Hp > 0 ? energyRules["regen_per_s"].Int : 0;
            secrets.MaxEnergy = energyRules["max"].Int;
        }
    }
}
