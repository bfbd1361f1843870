// Events, written by tools/generate/csharp.mjs from the server's tables. Do not edit.
using System;

namespace Formshift
{
    /// <summary>The room's events: each once, in the order that they happened.</summary>
    public sealed class Events
    {
        internal static readonly Shape[] Shapes = new[]
        {
            SpawnedEvent.Schema,
            DespawnedEvent.Schema,
            RejectedEvent.Schema,
            MovedEvent.Schema,
            FacedEvent.Schema,
            EnergyEvent.Schema,
            SwitchResultEvent.Schema,
            PhaseEvent.Schema,
            FormChangedEvent.Schema,
            SwitchInterruptedEvent.Schema,
            ModifiedEvent.Schema,
            UnlockedEvent.Schema,
            AttackStartedEvent.Schema,
            AttackSignaledEvent.Schema,
            AttackFinishedEvent.Schema,
            HitEvent.Schema,
            MissedEvent.Schema,
            DiedEvent.Schema,
            RevivedEvent.Schema,
            GfxEvent.Schema,
            SfxEvent.Schema,
            SkillPhaseEvent.Schema,
            SkillEvent.Schema,
            StatusAppliedEvent.Schema,
            StatusEndedEvent.Schema,
            HealedEvent.Schema,
            ActionEvent.Schema,
            StanceEvent.Schema,
            WeaponEvent.Schema,
            ShapeChangedEvent.Schema,
            TeleportedEvent.Schema,
            MindEvent.Schema,
            PickedUpEvent.Schema,
            FrozenEvent.Schema,
            TeamChangedEvent.Schema,
            KeyEvent.Schema,
            CustomEvent.Schema,
            RulesChangedEvent.Schema,
            MaxHpChangedEvent.Schema,
            FlipbookEvent.Schema,
            SubmeshEvent.Schema,
            AnchorEvent.Schema,
            EnterEvent.Schema,
            LeaveEvent.Schema,
        };

        internal Events() { }

        /// <summary>Each of the others, after its own handlers. It is boxed, so this makes garbage.</summary>
        public event Action<IRecord> Any;
        /// <summary>An entity has entered the world, at rest.</summary>
        public event Action<SpawnedEvent> Spawned;
        /// <summary>The entity has left, with its cues. Its id is not reused.</summary>
        public event Action<DespawnedEvent> Despawned;
        /// <summary>A command was refused and changed nothing. Owner and directors only.</summary>
        public event Action<RejectedEvent> Rejected;
        /// <summary>The entity's velocity has changed, or a wall has cut a step short.</summary>
        public event Action<MovedEvent> Moved;
        /// <summary>The entity has turned.</summary>
        public event Action<FacedEvent> Faced;
        /// <summary>Blood energy has changed, other than by refilling. Owner and directors only.</summary>
        public event Action<EnergyEvent> Energy;
        /// <summary>The answer to a <c>switch</c>, or to a buffered one as it runs. Owner and directors only.</summary>
        public event Action<SwitchResultEvent> SwitchResult;
        /// <summary>The form machine has entered a phase.</summary>
        public event Action<PhaseEvent> Phase;
        /// <summary>A switch is complete, or death has reset the form.</summary>
        public event Action<FormChangedEvent> FormChanged;
        /// <summary>A direct hit has ended a Windup.</summary>
        public event Action<SwitchInterruptedEvent> SwitchInterrupted;
        /// <summary>The entity's skill-tree modifiers, after a <c>modify</c>. Owner and directors only.</summary>
        public event Action<ModifiedEvent> Modified;
        /// <summary>The entity may now enter a locked form. Owner and directors only.</summary>
        public event Action<UnlockedEvent> Unlocked;
        /// <summary>The entity has begun an attack.</summary>
        public event Action<AttackStartedEvent> AttackStarted;
        /// <summary>The attack strikes, or a section of it arrives. Its hits follow.</summary>
        public event Action<AttackSignaledEvent> AttackSignaled;
        /// <summary>The attack is over. Every started one finishes.</summary>
        public event Action<AttackFinishedEvent> AttackFinished;
        /// <summary>The entity has been hurt.</summary>
        public event Action<HitEvent> Hit;
        /// <summary>The entity would have been hurt, but was not.</summary>
        public event Action<MissedEvent> Missed;
        /// <summary>The entity's hp has reached 0.</summary>
        public event Action<DiedEvent> Died;
        /// <summary>The entity is back at a spawn point or its home, at rest.</summary>
        public event Action<RevivedEvent> Revived;
        /// <summary>A visual effect starts or ends.</summary>
        public event Action<GfxEvent> Gfx;
        /// <summary>A sound starts, or is cut short.</summary>
        public event Action<SfxEvent> Sfx;
        /// <summary>The entity's skill has entered a phase.</summary>
        public event Action<SkillPhaseEvent> SkillPhase;
        /// <summary>A skill has been granted, or has started its cooldown. Owner and directors only.</summary>
        public event Action<SkillEvent> Skill;
        /// <summary>A status starts, or is renewed.</summary>
        public event Action<StatusAppliedEvent> StatusApplied;
        /// <summary>A status is over.</summary>
        public event Action<StatusEndedEvent> StatusEnded;
        /// <summary>The entity has gained hp.</summary>
        public event Action<HealedEvent> Healed;
        /// <summary>A channel starts a clip, in place of what it was playing.</summary>
        public event Action<ActionEvent> Action;
        /// <summary>The entity has changed its stance.</summary>
        public event Action<StanceEvent> Stance;
        /// <summary>The weapon to draw has changed.</summary>
        public event Action<WeaponEvent> Weapon;
        /// <summary>The entity has another shape or model.</summary>
        public event Action<ShapeChangedEvent> ShapeChanged;
        /// <summary>The entity is somewhere else, at rest.</summary>
        public event Action<TeleportedEvent> Teleported;
        /// <summary>An NPC's brain has changed its state or target.</summary>
        public event Action<MindEvent> Mind;
        /// <summary>The entity, which is matter, has been taken.</summary>
        public event Action<PickedUpEvent> PickedUp;
        /// <summary>The entity has been frozen or thawed.</summary>
        public event Action<FrozenEvent> Frozen;
        /// <summary>The entity has changed sides.</summary>
        public event Action<TeamChangedEvent> TeamChanged;
        /// <summary>A key of the entity, or for 0 of the room, has changed.</summary>
        public event Action<KeyEvent> Key;
        /// <summary>A director's own event.</summary>
        public event Action<CustomEvent> Custom;
        /// <summary>The room has reloaded its rules.</summary>
        public event Action<RulesChangedEvent> RulesChanged;
        /// <summary>A reload has changed the entity's full health.</summary>
        public event Action<MaxHpChangedEvent> MaxHpChanged;
        /// <summary>The entity's flipbook shows another frame. It starts at 0.</summary>
        public event Action<FlipbookEvent> Flipbook;
        /// <summary>Parts of the entity's model appear or vanish. All start shown.</summary>
        public event Action<SubmeshEvent> Submesh;
        /// <summary>The entity's nameplate hangs at another height.</summary>
        public event Action<AnchorEvent> Anchor;
        /// <summary>In a zone: the entity has come into view. Its rows came just before.</summary>
        public event Action<EnterEvent> Enter;
        /// <summary>In a zone: the entity has gone out of view, with its cues.</summary>
        public event Action<LeaveEvent> Leave;

        internal void Raise(int type, int tick, int entity, Fields fields)
        {
            switch (type)
            {
                case 0: Raise(Spawned, new SpawnedEvent(tick, entity, fields)); break;
                case 1: Raise(Despawned, new DespawnedEvent(tick, entity, fields)); break;
                case 2: Raise(Rejected, new RejectedEvent(tick, entity, fields)); break;
                case 3: Raise(Moved, new MovedEvent(tick, entity, fields)); break;
                case 4: Raise(Faced, new FacedEvent(tick, entity, fields)); break;
                case 5: Raise(Energy, new EnergyEvent(tick, entity, fields)); break;
                case 6: Raise(SwitchResult, new SwitchResultEvent(tick, entity, fields)); break;
                case 7: Raise(Phase, new PhaseEvent(tick, entity, fields)); break;
                case 8: Raise(FormChanged, new FormChangedEvent(tick, entity, fields)); break;
                case 9: Raise(SwitchInterrupted, new SwitchInterruptedEvent(tick, entity, fields)); break;
                case 10: Raise(Modified, new ModifiedEvent(tick, entity, fields)); break;
                case 11: Raise(Unlocked, new UnlockedEvent(tick, entity, fields)); break;
                case 12: Raise(AttackStarted, new AttackStartedEvent(tick, entity, fields)); break;
                case 13: Raise(AttackSignaled, new AttackSignaledEvent(tick, entity, fields)); break;
                case 14: Raise(AttackFinished, new AttackFinishedEvent(tick, entity, fields)); break;
                case 15: Raise(Hit, new HitEvent(tick, entity, fields)); break;
                case 16: Raise(Missed, new MissedEvent(tick, entity, fields)); break;
                case 17: Raise(Died, new DiedEvent(tick, entity, fields)); break;
                case 18: Raise(Revived, new RevivedEvent(tick, entity, fields)); break;
                case 19: Raise(Gfx, new GfxEvent(tick, entity, fields)); break;
                case 20: Raise(Sfx, new SfxEvent(tick, entity, fields)); break;
                case 21: Raise(SkillPhase, new SkillPhaseEvent(tick, entity, fields)); break;
                case 22: Raise(Skill, new SkillEvent(tick, entity, fields)); break;
                case 23: Raise(StatusApplied, new StatusAppliedEvent(tick, entity, fields)); break;
                case 24: Raise(StatusEnded, new StatusEndedEvent(tick, entity, fields)); break;
                case 25: Raise(Healed, new HealedEvent(tick, entity, fields)); break;
                case 26: Raise(Action, new ActionEvent(tick, entity, fields)); break;
                case 27: Raise(Stance, new StanceEvent(tick, entity, fields)); break;
                case 28: Raise(Weapon, new WeaponEvent(tick, entity, fields)); break;
                case 29: Raise(ShapeChanged, new ShapeChangedEvent(tick, entity, fields)); break;
                case 30: Raise(Teleported, new TeleportedEvent(tick, entity, fields)); break;
                case 31: Raise(Mind, new MindEvent(tick, entity, fields)); break;
                case 32: Raise(PickedUp, new PickedUpEvent(tick, entity, fields)); break;
                case 33: Raise(Frozen, new FrozenEvent(tick, entity, fields)); break;
                case 34: Raise(TeamChanged, new TeamChangedEvent(tick, entity, fields)); break;
                case 35: Raise(Key, new KeyEvent(tick, entity, fields)); break;
                case 36: Raise(Custom, new CustomEvent(tick, entity, fields)); break;
                case 37: Raise(RulesChanged, new RulesChangedEvent(tick, entity, fields)); break;
                case 38: Raise(MaxHpChanged, new MaxHpChangedEvent(tick, entity, fields)); break;
                case 39: Raise(Flipbook, new FlipbookEvent(tick, entity, fields)); break;
                case 40: Raise(Submesh, new SubmeshEvent(tick, entity, fields)); break;
                case 41: Raise(Anchor, new AnchorEvent(tick, entity, fields)); break;
                case 42: Raise(Enter, new EnterEvent(tick, entity, fields)); break;
                case 43: Raise(Leave, new LeaveEvent(tick, entity, fields)); break;
            }
        }

        void Raise<T>(Action<T> handlers, T record) where T : struct, IRecord
        {
            handlers?.Invoke(record);
            Any?.Invoke(record);
        }
    }

    /// <summary>An entity has entered the world, at rest.</summary>
    public struct SpawnedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("spawned", "name", "player", "team", "form", "x", "z", "facing", "hp", "kind", "row", "model", "model_path", "seq");

        /// <summary>Its name.</summary>
        public readonly string Name;
        /// <summary>The game's own id for whoever steers it, or empty.</summary>
        public readonly string Player;
        /// <summary>Its team.</summary>
        public readonly int Team;
        /// <summary>Its form.</summary>
        public readonly string Form;
        /// <summary>Where it stands.</summary>
        public readonly int X;
        /// <summary>Where it stands.</summary>
        public readonly int Z;
        /// <summary>Where it faces.</summary>
        public readonly int Facing;
        /// <summary>Its hp, which is also its maximum.</summary>
        public readonly int Hp;
        /// <summary>What it is. One of <c>player</c>, <c>npc</c>, <c>matter</c>.</summary>
        public readonly string Kind;
        /// <summary>Its row of <c>npcs</c> or <c>matter</c>.</summary>
        public readonly string Row;
        /// <summary>Its row of <c>models</c>.</summary>
        public readonly string Model;
        /// <summary>That model's asset.</summary>
        public readonly string ModelPath;
        /// <summary>The <c>seq</c> of the director's <c>spawn</c>, or 0.</summary>
        public readonly int Seq;

        internal SpawnedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Name = fields.Text(0);
            Player = fields.Text(1);
            Team = fields.Int(2);
            Form = fields.Text(3);
            X = fields.Int(4);
            Z = fields.Int(5);
            Facing = fields.Int(6);
            Hp = fields.Int(7);
            Kind = fields.Text(8);
            Row = fields.Text(9);
            Model = fields.Text(10);
            ModelPath = fields.Text(11);
            Seq = fields.Int(12);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} name={Name} player={Player} team={Team} form={Form} x={X} z={Z} facing={Facing} hp={Hp} kind={Kind} row={Row} model={Model} model_path={ModelPath} seq={Seq}";
    }

    /// <summary>The entity has left, with its cues. Its id is not reused.</summary>
    public struct DespawnedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("despawned");

        internal DespawnedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity}";
    }

    /// <summary>A command was refused and changed nothing. Owner and directors only.</summary>
    public struct RejectedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("rejected", "command", "reason", "seq", "by_director");

        /// <summary>Its name.</summary>
        public readonly string Command;
        /// <summary>Why. One of <c>forbidden</c>, <c>unknown_entity</c>, <c>dead</c>, <c>switching</c>, <c>on_cooldown</c>, <c>unknown_form</c>, <c>out_of_bounds</c>, <c>in_wall</c>, <c>id_used</c>, <c>full</c>, <c>unknown_name</c>, <c>unknown_skill</c>, <c>not_castable</c>, <c>invalid_level</c>, <c>insufficient_energy</c>, <c>no_target</c>, <c>unknown_target</c>, <c>invalid_target</c>, <c>target_dead</c>, <c>out_of_range</c>, <c>behind_wall</c>, <c>casting</c>, <c>not_casting</c>, <c>frozen</c>, <c>stunned</c>, <c>rooted</c>, <c>silenced</c>, <c>disarmed</c>, <c>stance</c>, <c>invalid_shape</c>, <c>alive</c>, <c>matter</c>, <c>ended</c>, <c>rate_limited</c>.</summary>
        public readonly string Reason;
        /// <summary>Its <c>seq</c>, or 0.</summary>
        public readonly int Seq;
        /// <summary>It was a director's, so only directors hear of it.</summary>
        public readonly bool ByDirector;

        internal RejectedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Command = fields.Text(0);
            Reason = fields.Text(1);
            Seq = fields.Int(2);
            ByDirector = fields.Bool(3);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} command={Command} reason={Reason} seq={Seq} by_director={ByDirector}";
    }

    /// <summary>The entity's velocity has changed, or a wall has cut a step short.</summary>
    public struct MovedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("moved", "x", "z", "vx", "vz", "x_remainder", "z_remainder");

        /// <summary>Where it stands at the end of this tick.</summary>
        public readonly int X;
        /// <summary>Where it stands at the end of this tick.</summary>
        public readonly int Z;
        /// <summary>Its velocity from now on, in mm/s.</summary>
        public readonly int Vx;
        /// <summary>Its velocity from now on, in mm/s.</summary>
        public readonly int Vz;
        /// <summary>How far it is past <c>x</c>, in 1/<c>tick_hz</c> mm.</summary>
        public readonly int XRemainder;
        /// <summary>How far it is past <c>z</c>, in 1/<c>tick_hz</c> mm.</summary>
        public readonly int ZRemainder;

        internal MovedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            X = fields.Int(0);
            Z = fields.Int(1);
            Vx = fields.Int(2);
            Vz = fields.Int(3);
            XRemainder = fields.Int(4);
            ZRemainder = fields.Int(5);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} x={X} z={Z} vx={Vx} vz={Vz} x_remainder={XRemainder} z_remainder={ZRemainder}";
    }

    /// <summary>The entity has turned.</summary>
    public struct FacedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("faced", "facing");

        /// <summary>Where it faces.</summary>
        public readonly int Facing;

        internal FacedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Facing = fields.Int(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} facing={Facing}";
    }

    /// <summary>Blood energy has changed, other than by refilling. Owner and directors only.</summary>
    public struct EnergyEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("energy", "energy", "remainder", "regen_per_s", "max");

        /// <summary>What the entity has now.</summary>
        public readonly int Energy;
        /// <summary>What it has beyond that, in 1/<c>tick_hz</c> of a point.</summary>
        public readonly int Remainder;
        /// <summary>How fast it refills from the next tick on.</summary>
        public readonly int RegenPerS;
        /// <summary>Where refilling stops.</summary>
        public readonly int Max;

        internal EnergyEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Energy = fields.Int(0);
            Remainder = fields.Int(1);
            RegenPerS = fields.Int(2);
            Max = fields.Int(3);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} energy={Energy} remainder={Remainder} regen_per_s={RegenPerS} max={Max}";
    }

    /// <summary>The answer to a <c>switch</c>, or to a buffered one as it runs. Owner and directors only.</summary>
    public struct SwitchResultEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("switch_result", "form", "result", "buffered");

        /// <summary>The form asked for.</summary>
        public readonly string Form;
        /// <summary>The answer. One of <c>success</c>, <c>insufficient_energy</c>, <c>on_cooldown</c>, <c>invalid_target</c>.</summary>
        public readonly string Result;
        /// <summary>The request is kept, and runs when the cooldown ends.</summary>
        public readonly bool Buffered;

        internal SwitchResultEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Form = fields.Text(0);
            Result = fields.Text(1);
            Buffered = fields.Bool(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} form={Form} result={Result} buffered={Buffered}";
    }

    /// <summary>The form machine has entered a phase.</summary>
    public struct PhaseEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("phase", "phase", "form", "ends_tick");

        /// <summary>Which. One of <c>idle</c>, <c>windup</c>, <c>switching</c>, <c>recovery</c>.</summary>
        public readonly string Phase;
        /// <summary>The form being entered; for <c>idle</c>, the present one.</summary>
        public readonly string Form;
        /// <summary>When the phase ends; for <c>idle</c>, when the cooldown does.</summary>
        public readonly int EndsTick;

        internal PhaseEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Phase = fields.Text(0);
            Form = fields.Text(1);
            EndsTick = fields.Int(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} phase={Phase} form={Form} ends_tick={EndsTick}";
    }

    /// <summary>A switch is complete, or death has reset the form.</summary>
    public struct FormChangedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("form_changed", "from", "to");

        /// <summary>The form announced last.</summary>
        public readonly string From;
        /// <summary>The new one.</summary>
        public readonly string To;

        internal FormChangedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            From = fields.Text(0);
            To = fields.Text(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} from={From} to={To}";
    }

    /// <summary>A direct hit has ended a Windup.</summary>
    public struct SwitchInterruptedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("switch_interrupted", "form");

        /// <summary>The form that was being entered.</summary>
        public readonly string Form;

        internal SwitchInterruptedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Form = fields.Text(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} form={Form}";
    }

    /// <summary>The entity's skill-tree modifiers, after a <c>modify</c>. Owner and directors only.</summary>
    public struct ModifiedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("modified", "windup_delta_ms", "cooldown_delta_ms", "cost_discount_percent");

        /// <summary>Added to the Windup.</summary>
        public readonly int WindupDeltaMs;
        /// <summary>Added to the cooldown.</summary>
        public readonly int CooldownDeltaMs;
        /// <summary>Taken off the cost.</summary>
        public readonly int CostDiscountPercent;

        internal ModifiedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            WindupDeltaMs = fields.Int(0);
            CooldownDeltaMs = fields.Int(1);
            CostDiscountPercent = fields.Int(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} windup_delta_ms={WindupDeltaMs} cooldown_delta_ms={CooldownDeltaMs} cost_discount_percent={CostDiscountPercent}";
    }

    /// <summary>The entity may now enter a locked form. Owner and directors only.</summary>
    public struct UnlockedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("unlocked", "form");

        /// <summary>Which.</summary>
        public readonly string Form;

        internal UnlockedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Form = fields.Text(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} form={Form}";
    }

    /// <summary>The entity has begun an attack.</summary>
    public struct AttackStartedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("attack_started", "attack", "form", "strike_tick", "skill", "level", "target");

        /// <summary>Its id.</summary>
        public readonly int Attack;
        /// <summary>The form whose normal attack it is; empty for a skill.</summary>
        public readonly string Form;
        /// <summary>When a normal attack strikes, unless it is cancelled.</summary>
        public readonly int StrikeTick;
        /// <summary>The skill.</summary>
        public readonly string Skill;
        /// <summary>Its level.</summary>
        public readonly int Level;
        /// <summary>The entity aimed at, or 0.</summary>
        public readonly int Target;

        internal AttackStartedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Attack = fields.Int(0);
            Form = fields.Text(1);
            StrikeTick = fields.Int(2);
            Skill = fields.Text(3);
            Level = fields.Int(4);
            Target = fields.Int(5);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} attack={Attack} form={Form} strike_tick={StrikeTick} skill={Skill} level={Level} target={Target}";
    }

    /// <summary>The attack strikes, or a section of it arrives. Its hits follow.</summary>
    public struct AttackSignaledEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("attack_signaled", "attack", "section");

        /// <summary>Its id.</summary>
        public readonly int Attack;
        /// <summary>From 1.</summary>
        public readonly int Section;

        internal AttackSignaledEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Attack = fields.Int(0);
            Section = fields.Int(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} attack={Attack} section={Section}";
    }

    /// <summary>The attack is over. Every started one finishes.</summary>
    public struct AttackFinishedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("attack_finished", "attack", "cancelled");

        /// <summary>Its id.</summary>
        public readonly int Attack;
        /// <summary>It was cut short before all of it was released.</summary>
        public readonly bool Cancelled;

        internal AttackFinishedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Attack = fields.Int(0);
            Cancelled = fields.Bool(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} attack={Attack} cancelled={Cancelled}";
    }

    /// <summary>The entity has been hurt.</summary>
    public struct HitEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("hit", "by", "damage", "hp", "attack", "modifiers", "absorbed");

        /// <summary>The attacker, or 0 for a director.</summary>
        public readonly int By;
        /// <summary>The whole damage, even if it had less hp left.</summary>
        public readonly int Damage;
        /// <summary>What it has left.</summary>
        public readonly int Hp;
        /// <summary>The attack's id, or 0.</summary>
        public readonly int Attack;
        /// <summary>Bits: 1 critical, 2 immune, 4 absorbed, 8 periodic, 16 triggered.</summary>
        public readonly int Modifiers;
        /// <summary>What shields took, which <c>damage</c> leaves out.</summary>
        public readonly int Absorbed;

        internal HitEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            By = fields.Int(0);
            Damage = fields.Int(1);
            Hp = fields.Int(2);
            Attack = fields.Int(3);
            Modifiers = fields.Int(4);
            Absorbed = fields.Int(5);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} by={By} damage={Damage} hp={Hp} attack={Attack} modifiers={Modifiers} absorbed={Absorbed}";
    }

    /// <summary>The entity would have been hurt, but was not.</summary>
    public struct MissedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("missed", "by", "reason", "attack");

        /// <summary>The attacker, or 0 for a director.</summary>
        public readonly int By;
        /// <summary>Why not. One of <c>invulnerable</c>, <c>behind_wall</c>, <c>dodged</c>, <c>outrun</c>.</summary>
        public readonly string Reason;
        /// <summary>The attack's id, or 0.</summary>
        public readonly int Attack;

        internal MissedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            By = fields.Int(0);
            Reason = fields.Text(1);
            Attack = fields.Int(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} by={By} reason={Reason} attack={Attack}";
    }

    /// <summary>The entity's hp has reached 0.</summary>
    public struct DiedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("died", "by", "revive_tick");

        /// <summary>The killer, or 0 for a director.</summary>
        public readonly int By;
        /// <summary>When it revives, or 0 for never.</summary>
        public readonly int ReviveTick;

        internal DiedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            By = fields.Int(0);
            ReviveTick = fields.Int(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} by={By} revive_tick={ReviveTick}";
    }

    /// <summary>The entity is back at a spawn point or its home, at rest.</summary>
    public struct RevivedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("revived", "x", "z", "facing", "hp");

        /// <summary>Where it stands.</summary>
        public readonly int X;
        /// <summary>Where it stands.</summary>
        public readonly int Z;
        /// <summary>Where it faces.</summary>
        public readonly int Facing;
        /// <summary>Its hp.</summary>
        public readonly int Hp;

        internal RevivedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            X = fields.Int(0);
            Z = fields.Int(1);
            Facing = fields.Int(2);
            Hp = fields.Int(3);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} x={X} z={Z} facing={Facing} hp={Hp}";
    }

    /// <summary>A visual effect starts or ends.</summary>
    public struct GfxEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("gfx", "stage", "path", "instance", "hook", "x", "z", "scale_percent", "color", "ends_tick", "on_weapon", "attack", "flight", "target", "to_x", "to_z", "speed_mm_per_s", "height_mm");

        /// <summary>Each but <c>cue</c> gets an <c>end</c> later. One of <c>cue</c>, <c>end</c>, <c>fly</c>, <c>hit</c>, <c>ground</c>, <c>state</c>.</summary>
        public readonly string Stage;
        /// <summary>The game's asset.</summary>
        public readonly string Path;
        /// <summary>Its id.</summary>
        public readonly int Instance;
        /// <summary>Where on the model it hangs; empty for the root.</summary>
        public readonly string Hook;
        /// <summary>Where it starts; for the <c>end</c> of a flight, where that stopped.</summary>
        public readonly int X;
        /// <summary>The same.</summary>
        public readonly int Z;
        /// <summary>Its size.</summary>
        public readonly int ScalePercent;
        /// <summary>For a cue, the form's <c>color</c>.</summary>
        public readonly string Color;
        /// <summary>When it should end; 0 if that is not known.</summary>
        public readonly int EndsTick;
        /// <summary>The hook is the weapon's.</summary>
        public readonly bool OnWeapon;
        /// <summary>The attack that a <c>fly</c>, <c>hit</c> or <c>ground</c> shows.</summary>
        public readonly int Attack;
        /// <summary>A flight's <c>path</c>.</summary>
        public readonly string Flight;
        /// <summary>The entity that a flight homes on, or that a <c>hit</c> hangs on; or 0.</summary>
        public readonly int Target;
        /// <summary>Where a flight is heading.</summary>
        public readonly int ToX;
        /// <summary>Where a flight is heading.</summary>
        public readonly int ToZ;
        /// <summary>A flight's speed.</summary>
        public readonly int SpeedMmPerS;
        /// <summary>The top of an arc, or where a fall starts.</summary>
        public readonly int HeightMm;

        internal GfxEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Stage = fields.Text(0);
            Path = fields.Text(1);
            Instance = fields.Int(2);
            Hook = fields.Text(3);
            X = fields.Int(4);
            Z = fields.Int(5);
            ScalePercent = fields.Int(6);
            Color = fields.Text(7);
            EndsTick = fields.Int(8);
            OnWeapon = fields.Bool(9);
            Attack = fields.Int(10);
            Flight = fields.Text(11);
            Target = fields.Int(12);
            ToX = fields.Int(13);
            ToZ = fields.Int(14);
            SpeedMmPerS = fields.Int(15);
            HeightMm = fields.Int(16);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} stage={Stage} path={Path} instance={Instance} hook={Hook} x={X} z={Z} scale_percent={ScalePercent} color={Color} ends_tick={EndsTick} on_weapon={OnWeapon} attack={Attack} flight={Flight} target={Target} to_x={ToX} to_z={ToZ} speed_mm_per_s={SpeedMmPerS} height_mm={HeightMm}";
    }

    /// <summary>A sound starts, or is cut short.</summary>
    public struct SfxEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("sfx", "path", "delay_ms", "looping", "stop");

        /// <summary>The game's asset.</summary>
        public readonly string Path;
        /// <summary>How long to wait before playing it.</summary>
        public readonly int DelayMs;
        /// <summary>It repeats until stopped. A cue never does.</summary>
        public readonly bool Looping;
        /// <summary>Stop this entity's sound with this path.</summary>
        public readonly bool Stop;

        internal SfxEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Path = fields.Text(0);
            DelayMs = fields.Int(1);
            Looping = fields.Bool(2);
            Stop = fields.Bool(3);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} path={Path} delay_ms={DelayMs} looping={Looping} stop={Stop}";
    }

    /// <summary>The entity's skill has entered a phase.</summary>
    public struct SkillPhaseEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("skill_phase", "skill", "phase", "attack", "section", "ends_tick");

        /// <summary>Which skill.</summary>
        public readonly string Skill;
        /// <summary>It is released as <c>land</c> starts. One of <c>done</c>, <c>cast</c>, <c>launch</c>, <c>land</c>, <c>cancelled</c>.</summary>
        public readonly string Phase;
        /// <summary>Its attack's id.</summary>
        public readonly int Attack;
        /// <summary>From 1.</summary>
        public readonly int Section;
        /// <summary>When the phase ends.</summary>
        public readonly int EndsTick;

        internal SkillPhaseEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Skill = fields.Text(0);
            Phase = fields.Text(1);
            Attack = fields.Int(2);
            Section = fields.Int(3);
            EndsTick = fields.Int(4);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} skill={Skill} phase={Phase} attack={Attack} section={Section} ends_tick={EndsTick}";
    }

    /// <summary>A skill has been granted, or has started its cooldown. Owner and directors only.</summary>
    public struct SkillEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("skill", "skill", "level", "ready_tick");

        /// <summary>Which.</summary>
        public readonly string Skill;
        /// <summary>0 if it has been taken away.</summary>
        public readonly int Level;
        /// <summary>When it may be cast.</summary>
        public readonly int ReadyTick;

        internal SkillEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Skill = fields.Text(0);
            Level = fields.Int(1);
            ReadyTick = fields.Int(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} skill={Skill} level={Level} ready_tick={ReadyTick}";
    }

    /// <summary>A status starts, or is renewed.</summary>
    public struct StatusAppliedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("status_applied", "status", "by", "stacks", "ends_tick", "shield");

        /// <summary>Which.</summary>
        public readonly string Status;
        /// <summary>Who applied it, or 0 for a director.</summary>
        public readonly int By;
        /// <summary>How many it has now.</summary>
        public readonly int Stacks;
        /// <summary>When it expires, or 0 for never.</summary>
        public readonly int EndsTick;
        /// <summary>The damage that it can absorb.</summary>
        public readonly int Shield;

        internal StatusAppliedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Status = fields.Text(0);
            By = fields.Int(1);
            Stacks = fields.Int(2);
            EndsTick = fields.Int(3);
            Shield = fields.Int(4);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} status={Status} by={By} stacks={Stacks} ends_tick={EndsTick} shield={Shield}";
    }

    /// <summary>A status is over.</summary>
    public struct StatusEndedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("status_ended", "status", "reason");

        /// <summary>Which.</summary>
        public readonly string Status;
        /// <summary>Why. One of <c>expired</c>, <c>removed</c>, <c>broken</c>, <c>died</c>.</summary>
        public readonly string Reason;

        internal StatusEndedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Status = fields.Text(0);
            Reason = fields.Text(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} status={Status} reason={Reason}";
    }

    /// <summary>The entity has gained hp.</summary>
    public struct HealedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("healed", "by", "amount", "hp");

        /// <summary>The healer, or 0 for a director.</summary>
        public readonly int By;
        /// <summary>What it gained.</summary>
        public readonly int Amount;
        /// <summary>What it has now.</summary>
        public readonly int Hp;

        internal HealedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            By = fields.Int(0);
            Amount = fields.Int(1);
            Hp = fields.Int(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} by={By} amount={Amount} hp={Hp}";
    }

    /// <summary>A channel starts a clip, in place of what it was playing.</summary>
    public struct ActionEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("action", "channel", "clip", "action", "speed_percent", "blend_ms", "ends_tick", "looping", "no_fx");

        /// <summary>0 upper, 1 lower, 2 wound.</summary>
        public readonly int Channel;
        /// <summary>Empty to stop the channel.</summary>
        public readonly string Clip;
        /// <summary>Its action type, or row of <c>actions</c>.</summary>
        public readonly string Action;
        /// <summary>How fast to play it.</summary>
        public readonly int SpeedPercent;
        /// <summary>How long to fade into it.</summary>
        public readonly int BlendMs;
        /// <summary>When it ends by itself; 0 if it loops or holds.</summary>
        public readonly int EndsTick;
        /// <summary>It repeats.</summary>
        public readonly bool Looping;
        /// <summary>Leave out the effects that the clip itself carries.</summary>
        public readonly bool NoFx;

        internal ActionEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Channel = fields.Int(0);
            Clip = fields.Text(1);
            Action = fields.Text(2);
            SpeedPercent = fields.Int(3);
            BlendMs = fields.Int(4);
            EndsTick = fields.Int(5);
            Looping = fields.Bool(6);
            NoFx = fields.Bool(7);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} channel={Channel} clip={Clip} action={Action} speed_percent={SpeedPercent} blend_ms={BlendMs} ends_tick={EndsTick} looping={Looping} no_fx={NoFx}";
    }

    /// <summary>The entity has changed its stance.</summary>
    public struct StanceEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("stance", "stance", "from", "height_mm", "ends_tick");

        /// <summary>The new one. One of <c>stand</c>, <c>sit</c>, <c>jump</c>, <c>wing</c>, <c>flysword</c>, <c>ride</c>, <c>booth</c>, <c>chariot</c>.</summary>
        public readonly string Stance;
        /// <summary>The old one. One of <c>stand</c>, <c>sit</c>, <c>jump</c>, <c>wing</c>, <c>flysword</c>, <c>ride</c>, <c>booth</c>, <c>chariot</c>.</summary>
        public readonly string From;
        /// <summary>Its <c>y</c> from now on, or the top of a stance that ends by itself.</summary>
        public readonly int HeightMm;
        /// <summary>When it stands again, or 0.</summary>
        public readonly int EndsTick;

        internal StanceEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Stance = fields.Text(0);
            From = fields.Text(1);
            HeightMm = fields.Int(2);
            EndsTick = fields.Int(3);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} stance={Stance} from={From} height_mm={HeightMm} ends_tick={EndsTick}";
    }

    /// <summary>The weapon to draw has changed.</summary>
    public struct WeaponEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("weapon", "weapon", "weapon_type", "visible", "left_hook", "right_hook");

        /// <summary>A row of <c>weapons</c>; empty for none.</summary>
        public readonly string Weapon;
        /// <summary>0 to 14; none is 10.</summary>
        public readonly int WeaponType;
        /// <summary>Whether to draw it.</summary>
        public readonly bool Visible;
        /// <summary>Where its left half hangs.</summary>
        public readonly string LeftHook;
        /// <summary>Where its right half hangs.</summary>
        public readonly string RightHook;

        internal WeaponEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Weapon = fields.Text(0);
            WeaponType = fields.Int(1);
            Visible = fields.Bool(2);
            LeftHook = fields.Text(3);
            RightHook = fields.Text(4);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} weapon={Weapon} weapon_type={WeaponType} visible={Visible} left_hook={LeftHook} right_hook={RightHook}";
    }

    /// <summary>The entity has another shape or model.</summary>
    public struct ShapeChangedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("shape_changed", "shape", "model", "model_path");

        /// <summary>0 for its own body.</summary>
        public readonly int Shape;
        /// <summary>The row of <c>models</c> to draw.</summary>
        public readonly string Model;
        /// <summary>That model's asset.</summary>
        public readonly string ModelPath;

        internal ShapeChangedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Shape = fields.Int(0);
            Model = fields.Text(1);
            ModelPath = fields.Text(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} shape={Shape} model={Model} model_path={ModelPath}";
    }

    /// <summary>The entity is somewhere else, at rest.</summary>
    public struct TeleportedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("teleported", "x", "z", "facing");

        /// <summary>Where it stands.</summary>
        public readonly int X;
        /// <summary>Where it stands.</summary>
        public readonly int Z;
        /// <summary>Where it faces.</summary>
        public readonly int Facing;

        internal TeleportedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            X = fields.Int(0);
            Z = fields.Int(1);
            Facing = fields.Int(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} x={X} z={Z} facing={Facing}";
    }

    /// <summary>An NPC's brain has changed its state or target.</summary>
    public struct MindEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("mind", "mind", "target");

        /// <summary>The new state. One of <c>idle</c>, <c>chase</c>, <c>attack</c>, <c>leash</c>.</summary>
        public readonly string Mind;
        /// <summary>Whom it fights, or 0.</summary>
        public readonly int Target;

        internal MindEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Mind = fields.Text(0);
            Target = fields.Int(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} mind={Mind} target={Target}";
    }

    /// <summary>The entity, which is matter, has been taken.</summary>
    public struct PickedUpEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("picked_up", "by", "revive_tick");

        /// <summary>Who took it.</summary>
        public readonly int By;
        /// <summary>When it is <c>revived</c>; 0 if it is <c>despawned</c> instead.</summary>
        public readonly int ReviveTick;

        internal PickedUpEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            By = fields.Int(0);
            ReviveTick = fields.Int(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} by={By} revive_tick={ReviveTick}";
    }

    /// <summary>The entity has been frozen or thawed.</summary>
    public struct FrozenEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("frozen", "frozen");

        /// <summary>Which.</summary>
        public readonly bool Frozen;

        internal FrozenEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Frozen = fields.Bool(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} frozen={Frozen}";
    }

    /// <summary>The entity has changed sides.</summary>
    public struct TeamChangedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("team_changed", "team");

        /// <summary>Its new team.</summary>
        public readonly int Team;

        internal TeamChangedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Team = fields.Int(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} team={Team}";
    }

    /// <summary>A key of the entity, or for 0 of the room, has changed.</summary>
    public struct KeyEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("key", "key", "number", "text", "removed");

        /// <summary>Its name.</summary>
        public readonly string Key;
        /// <summary>Its number.</summary>
        public readonly int Number;
        /// <summary>Its text.</summary>
        public readonly string Text;
        /// <summary>It is gone.</summary>
        public readonly bool Removed;

        internal KeyEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Key = fields.Text(0);
            Number = fields.Int(1);
            Text = fields.Text(2);
            Removed = fields.Bool(3);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} key={Key} number={Number} text={Text} removed={Removed}";
    }

    /// <summary>A director's own event.</summary>
    public struct CustomEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("custom", "name", "number", "text");

        /// <summary>As given.</summary>
        public readonly string Name;
        /// <summary>As given.</summary>
        public readonly int Number;
        /// <summary>As given.</summary>
        public readonly string Text;

        internal CustomEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Name = fields.Text(0);
            Number = fields.Int(1);
            Text = fields.Text(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} name={Name} number={Number} text={Text}";
    }

    /// <summary>The room has reloaded its rules.</summary>
    public struct RulesChangedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("rules_changed", "revision");

        /// <summary>Their hash.</summary>
        public readonly string Revision;

        internal RulesChangedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Revision = fields.Text(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} revision={Revision}";
    }

    /// <summary>A reload has changed the entity's full health.</summary>
    public struct MaxHpChangedEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("max_hp_changed", "max_hp", "hp");

        /// <summary>What that is now.</summary>
        public readonly int MaxHp;
        /// <summary>What it has.</summary>
        public readonly int Hp;

        internal MaxHpChangedEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            MaxHp = fields.Int(0);
            Hp = fields.Int(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} max_hp={MaxHp} hp={Hp}";
    }

    /// <summary>The entity's flipbook shows another frame. It starts at 0.</summary>
    public struct FlipbookEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("flipbook", "frame");

        /// <summary>Which.</summary>
        public readonly int Frame;

        internal FlipbookEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Frame = fields.Int(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} frame={Frame}";
    }

    /// <summary>Parts of the entity's model appear or vanish. All start shown.</summary>
    public struct SubmeshEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("submesh", "show", "hide");

        /// <summary>Their names, with commas between.</summary>
        public readonly string Show;
        /// <summary>The same.</summary>
        public readonly string Hide;

        internal SubmeshEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Show = fields.Text(0);
            Hide = fields.Text(1);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} show={Show} hide={Hide}";
    }

    /// <summary>The entity's nameplate hangs at another height.</summary>
    public struct AnchorEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("anchor", "height_mm");

        /// <summary>Above its feet.</summary>
        public readonly int HeightMm;

        internal AnchorEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            HeightMm = fields.Int(0);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} height_mm={HeightMm}";
    }

    /// <summary>In a zone: the entity has come into view. Its rows came just before.</summary>
    public struct EnterEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("enter");

        internal EnterEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity}";
    }

    /// <summary>In a zone: the entity has gone out of view, with its cues.</summary>
    public struct LeaveEvent : IRecord
    {
        internal static readonly Shape Schema = new Shape("leave");

        internal LeaveEvent(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity}";
    }
}
