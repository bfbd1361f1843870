// Rows, written by tools/generate/csharp.mjs from the server's tables. Do not edit.
using System;

namespace Formshift
{
    /// <summary>The rows of each snapshot, which hold more than the mirror keeps.</summary>
    public sealed class Rows
    {
        internal static readonly Shape[] Shapes = new[]
        {
            EntityRow.Schema,
            AttackRow.Schema,
            UnlockRow.Schema,
            FlightRow.Schema,
            KnownSkillRow.Schema,
            ActiveStatusRow.Schema,
            StoredKeyRow.Schema,
            ChannelClipRow.Schema,
            LastingGfxRow.Schema,
            LoopingSoundRow.Schema,
            HiddenSubmeshRow.Schema,
        };

        internal Rows() { }

        /// <summary>Each of the others, after its own handlers. It is boxed, so this makes garbage.</summary>
        public event Action<IRecord> Any;
        /// <summary>An entity.</summary>
        public event Action<EntityRow> Entity;
        /// <summary>An attack that has not finished. It may outlive its owner.</summary>
        public event Action<AttackRow> Attack;
        /// <summary>A locked form that an entity may enter. Owner and directors only.</summary>
        public event Action<UnlockRow> Unlock;
        /// <summary>A section of a skill, from the cast until it arrives.</summary>
        public event Action<FlightRow> Flight;
        /// <summary>A skill that was granted or has been used. Owner and directors only.</summary>
        public event Action<KnownSkillRow> KnownSkill;
        /// <summary>A status on an entity.</summary>
        public event Action<ActiveStatusRow> ActiveStatus;
        /// <summary>A key that a director has set.</summary>
        public event Action<StoredKeyRow> StoredKey;
        /// <summary>A clip that is playing, or queued.</summary>
        public event Action<ChannelClipRow> ChannelClip;
        /// <summary>A <c>gfx</c> that has not had its <c>end</c>.</summary>
        public event Action<LastingGfxRow> LastingGfx;
        /// <summary>A looping <c>sfx</c> that has not been stopped.</summary>
        public event Action<LoopingSoundRow> LoopingSound;
        /// <summary>A submesh that is hidden.</summary>
        public event Action<HiddenSubmeshRow> HiddenSubmesh;

        internal void Raise(int type, int tick, int entity, Fields fields)
        {
            switch (type)
            {
                case 0: Raise(Entity, new EntityRow(tick, entity, fields)); break;
                case 1: Raise(Attack, new AttackRow(tick, entity, fields)); break;
                case 2: Raise(Unlock, new UnlockRow(tick, entity, fields)); break;
                case 3: Raise(Flight, new FlightRow(tick, entity, fields)); break;
                case 4: Raise(KnownSkill, new KnownSkillRow(tick, entity, fields)); break;
                case 5: Raise(ActiveStatus, new ActiveStatusRow(tick, entity, fields)); break;
                case 6: Raise(StoredKey, new StoredKeyRow(tick, entity, fields)); break;
                case 7: Raise(ChannelClip, new ChannelClipRow(tick, entity, fields)); break;
                case 8: Raise(LastingGfx, new LastingGfxRow(tick, entity, fields)); break;
                case 9: Raise(LoopingSound, new LoopingSoundRow(tick, entity, fields)); break;
                case 10: Raise(HiddenSubmesh, new HiddenSubmeshRow(tick, entity, fields)); break;
            }
        }

        void Raise<T>(Action<T> handlers, T record) where T : struct, IRecord
        {
            handlers?.Invoke(record);
            Any?.Invoke(record);
        }
    }

    /// <summary>An entity.</summary>
    public struct EntityRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("entity", "id", "name", "player", "team", "last_seq", "x", "z", "vx", "vz", "x_remainder", "z_remainder", "facing", "move_dir", "move_percent", "hp", "max_hp", "revive_ticks", "energy", "energy_remainder", "attack_wait_ticks", "form", "announced_form", "target_form", "buffered_form", "phase", "phase_ticks", "cooldown_ticks", "planned_switching_ticks", "planned_recovery_ticks", "planned_cooldown_ticks", "windup_delta_ms", "cooldown_delta_ms", "cost_discount_percent", "cue_instance", "cue_form", "npc", "matter", "home_x", "home_z", "mind", "mind_target", "leash_ticks", "profession", "gender", "own_model", "model", "own_shape", "shape", "weapon", "fashion_weapon", "fashion_mode", "stance", "stance_ticks", "y", "is_frozen", "attack_speed", "tags", "speed_bonus", "attack_speed_bonus", "damage_bonus", "damage_taken_bonus", "critical_bonus", "push_vx", "push_vz", "push_ticks", "knows_every_skill", "skill", "skill_phase", "skill_ticks", "skill_section", "skill_attack", "latest_attack_speed", "hides_weapon", "hanger", "shown_weapon", "shown_visible", "shown_hanger", "attack_cycle", "gait", "overrides", "is_dancing", "flipbook_frame", "anchor_mm");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>Its name.</summary>
        public readonly string Name;
        /// <summary>The game's own id for whoever steers it.</summary>
        public readonly string Player;
        /// <summary>Its team.</summary>
        public readonly int Team;
        /// <summary>The last <c>seq</c> applied. Owner and directors only.</summary>
        public readonly int LastSeq;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int X;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int Z;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int Vx;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int Vz;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int XRemainder;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int ZRemainder;
        /// <summary>Where it faces.</summary>
        public readonly int Facing;
        /// <summary>From its last <c>move</c>. Owner and directors only.</summary>
        public readonly int MoveDir;
        /// <summary>From its last <c>move</c>. Owner and directors only.</summary>
        public readonly int MovePercent;
        /// <summary>0 while it is dead.</summary>
        public readonly int Hp;
        /// <summary>Full health.</summary>
        public readonly int MaxHp;
        /// <summary>Until it revives, or 0. An NPC that does not respawn is removed then.</summary>
        public readonly int ReviveTicks;
        /// <summary>As in <c>energy</c>. Owner and directors only.</summary>
        public readonly int Energy;
        /// <summary>As in <c>energy</c>. Owner and directors only.</summary>
        public readonly int EnergyRemainder;
        /// <summary>Until it may attack again.</summary>
        public readonly int AttackWaitTicks;
        /// <summary>The form whose attack and speed apply.</summary>
        public readonly string Form;
        /// <summary>The form that <c>form_changed</c> gave last.</summary>
        public readonly string AnnouncedForm;
        /// <summary>The form being entered, or empty.</summary>
        public readonly string TargetForm;
        /// <summary>The buffered request, or empty. Owner and directors only.</summary>
        public readonly string BufferedForm;
        /// <summary>Its phase. One of <c>idle</c>, <c>windup</c>, <c>switching</c>, <c>recovery</c>.</summary>
        public readonly string Phase;
        /// <summary>Until the phase ends.</summary>
        public readonly int PhaseTicks;
        /// <summary>Until it may switch again.</summary>
        public readonly int CooldownTicks;
        /// <summary>Fixed when the switch was accepted. Owner and directors only.</summary>
        public readonly int PlannedSwitchingTicks;
        /// <summary>Fixed when the switch was accepted. Owner and directors only.</summary>
        public readonly int PlannedRecoveryTicks;
        /// <summary>Fixed when the switch was accepted. Owner and directors only.</summary>
        public readonly int PlannedCooldownTicks;
        /// <summary>As in <c>modified</c>. Owner and directors only.</summary>
        public readonly int WindupDeltaMs;
        /// <summary>As in <c>modified</c>. Owner and directors only.</summary>
        public readonly int CooldownDeltaMs;
        /// <summary>As in <c>modified</c>. Owner and directors only.</summary>
        public readonly int CostDiscountPercent;
        /// <summary>The <c>gfx</c> instance of its Windup, or 0.</summary>
        public readonly int CueInstance;
        /// <summary>The form whose Windup cue is playing, or empty.</summary>
        public readonly string CueForm;
        /// <summary>What NPC it is, or empty.</summary>
        public readonly string Npc;
        /// <summary>What matter it is, or empty.</summary>
        public readonly string Matter;
        /// <summary>Of an NPC or matter. Owner and directors only.</summary>
        public readonly int HomeX;
        /// <summary>Of an NPC or matter. Owner and directors only.</summary>
        public readonly int HomeZ;
        /// <summary>As in <c>mind</c>. One of <c>idle</c>, <c>chase</c>, <c>attack</c>, <c>leash</c>.</summary>
        public readonly string Mind;
        /// <summary>As in <c>mind</c>.</summary>
        public readonly int MindTarget;
        /// <summary>Until an NPC is teleported home. Owner and directors only.</summary>
        public readonly int LeashTicks;
        /// <summary>Or empty.</summary>
        public readonly string Profession;
        /// <summary>Its gender. One of <c>male</c>, <c>female</c>.</summary>
        public readonly string Gender;
        /// <summary>Its own body, or empty.</summary>
        public readonly string OwnModel;
        /// <summary>The body to draw, or empty.</summary>
        public readonly string Model;
        /// <summary>Its shape when no status gives one.</summary>
        public readonly int OwnShape;
        /// <summary>As in <c>shape_changed</c>.</summary>
        public readonly int Shape;
        /// <summary>Or empty.</summary>
        public readonly string Weapon;
        /// <summary>Or empty.</summary>
        public readonly string FashionWeapon;
        /// <summary>From <c>appearance</c>.</summary>
        public readonly bool FashionMode;
        /// <summary>Its stance. One of <c>stand</c>, <c>sit</c>, <c>jump</c>, <c>wing</c>, <c>flysword</c>, <c>ride</c>, <c>booth</c>, <c>chariot</c>.</summary>
        public readonly string Stance;
        /// <summary>Until it stands again, or 0.</summary>
        public readonly int StanceTicks;
        /// <summary>Its height, which combat ignores.</summary>
        public readonly int Y;
        /// <summary>As in <c>frozen</c>.</summary>
        public readonly bool IsFrozen;
        /// <summary>Before statuses.</summary>
        public readonly int AttackSpeed;
        /// <summary>From its statuses. Bits: 1 stun, 2 root, 4 silence, 8 invulnerable, 16 disarm.</summary>
        public readonly int Tags;
        /// <summary>From its statuses, in percent.</summary>
        public readonly int SpeedBonus;
        /// <summary>From its statuses, in percent.</summary>
        public readonly int AttackSpeedBonus;
        /// <summary>From its statuses, in percent.</summary>
        public readonly int DamageBonus;
        /// <summary>From its statuses, in percent.</summary>
        public readonly int DamageTakenBonus;
        /// <summary>From its statuses, in percent.</summary>
        public readonly int CriticalBonus;
        /// <summary>Of a dash or knockback.</summary>
        public readonly int PushVx;
        /// <summary>Of a dash or knockback.</summary>
        public readonly int PushVz;
        /// <summary>Until that ends.</summary>
        public readonly int PushTicks;
        /// <summary>At level 1, unless a <c>known_skill</c> row says otherwise. Owner and directors only.</summary>
        public readonly bool KnowsEverySkill;
        /// <summary>The skill in use, or empty.</summary>
        public readonly string Skill;
        /// <summary>Its phase. One of <c>done</c>, <c>cast</c>, <c>launch</c>, <c>land</c>, <c>cancelled</c>.</summary>
        public readonly string SkillPhase;
        /// <summary>Until that phase ends.</summary>
        public readonly int SkillTicks;
        /// <summary>From 1.</summary>
        public readonly int SkillSection;
        /// <summary>Its attack's id.</summary>
        public readonly int SkillAttack;
        /// <summary>The attack speed that its latest attack or skill began with.</summary>
        public readonly int LatestAttackSpeed;
        /// <summary>From <c>appearance</c>.</summary>
        public readonly bool HidesWeapon;
        /// <summary>From <c>appearance</c>. One of <c>hand</c>, <c>shoulder</c>.</summary>
        public readonly string Hanger;
        /// <summary>As in <c>weapon</c>.</summary>
        public readonly string ShownWeapon;
        /// <summary>As in <c>weapon</c>.</summary>
        public readonly bool ShownVisible;
        /// <summary>As in <c>weapon</c>. One of <c>hand</c>, <c>shoulder</c>.</summary>
        public readonly string ShownHanger;
        /// <summary>Which of its four attack clips is next.</summary>
        public readonly int AttackCycle;
        /// <summary>What its locomotion shows. One of <c>idle</c>, <c>combat_idle</c>, <c>dance</c>, <c>walk</c>, <c>run</c>, <c>dead</c>, <c>stance</c>.</summary>
        public readonly string Gait;
        /// <summary>From <c>override_locomotion</c>.</summary>
        public readonly int Overrides;
        /// <summary>From <c>set_dancing</c>.</summary>
        public readonly bool IsDancing;
        /// <summary>As in <c>flipbook</c>.</summary>
        public readonly int FlipbookFrame;
        /// <summary>As in <c>anchor</c>.</summary>
        public readonly int AnchorMm;

        internal EntityRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Name = fields.Text(1);
            Player = fields.Text(2);
            Team = fields.Int(3);
            LastSeq = fields.Int(4);
            X = fields.Int(5);
            Z = fields.Int(6);
            Vx = fields.Int(7);
            Vz = fields.Int(8);
            XRemainder = fields.Int(9);
            ZRemainder = fields.Int(10);
            Facing = fields.Int(11);
            MoveDir = fields.Int(12);
            MovePercent = fields.Int(13);
            Hp = fields.Int(14);
            MaxHp = fields.Int(15);
            ReviveTicks = fields.Int(16);
            Energy = fields.Int(17);
            EnergyRemainder = fields.Int(18);
            AttackWaitTicks = fields.Int(19);
            Form = fields.Text(20);
            AnnouncedForm = fields.Text(21);
            TargetForm = fields.Text(22);
            BufferedForm = fields.Text(23);
            Phase = fields.Text(24);
            PhaseTicks = fields.Int(25);
            CooldownTicks = fields.Int(26);
            PlannedSwitchingTicks = fields.Int(27);
            PlannedRecoveryTicks = fields.Int(28);
            PlannedCooldownTicks = fields.Int(29);
            WindupDeltaMs = fields.Int(30);
            CooldownDeltaMs = fields.Int(31);
            CostDiscountPercent = fields.Int(32);
            CueInstance = fields.Int(33);
            CueForm = fields.Text(34);
            Npc = fields.Text(35);
            Matter = fields.Text(36);
            HomeX = fields.Int(37);
            HomeZ = fields.Int(38);
            Mind = fields.Text(39);
            MindTarget = fields.Int(40);
            LeashTicks = fields.Int(41);
            Profession = fields.Text(42);
            Gender = fields.Text(43);
            OwnModel = fields.Text(44);
            Model = fields.Text(45);
            OwnShape = fields.Int(46);
            Shape = fields.Int(47);
            Weapon = fields.Text(48);
            FashionWeapon = fields.Text(49);
            FashionMode = fields.Bool(50);
            Stance = fields.Text(51);
            StanceTicks = fields.Int(52);
            Y = fields.Int(53);
            IsFrozen = fields.Bool(54);
            AttackSpeed = fields.Int(55);
            Tags = fields.Int(56);
            SpeedBonus = fields.Int(57);
            AttackSpeedBonus = fields.Int(58);
            DamageBonus = fields.Int(59);
            DamageTakenBonus = fields.Int(60);
            CriticalBonus = fields.Int(61);
            PushVx = fields.Int(62);
            PushVz = fields.Int(63);
            PushTicks = fields.Int(64);
            KnowsEverySkill = fields.Bool(65);
            Skill = fields.Text(66);
            SkillPhase = fields.Text(67);
            SkillTicks = fields.Int(68);
            SkillSection = fields.Int(69);
            SkillAttack = fields.Int(70);
            LatestAttackSpeed = fields.Int(71);
            HidesWeapon = fields.Bool(72);
            Hanger = fields.Text(73);
            ShownWeapon = fields.Text(74);
            ShownVisible = fields.Bool(75);
            ShownHanger = fields.Text(76);
            AttackCycle = fields.Int(77);
            Gait = fields.Text(78);
            Overrides = fields.Int(79);
            IsDancing = fields.Bool(80);
            FlipbookFrame = fields.Int(81);
            AnchorMm = fields.Int(82);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} name={Name} player={Player} team={Team} last_seq={LastSeq} x={X} z={Z} vx={Vx} vz={Vz} x_remainder={XRemainder} z_remainder={ZRemainder} facing={Facing} move_dir={MoveDir} move_percent={MovePercent} hp={Hp} max_hp={MaxHp} revive_ticks={ReviveTicks} energy={Energy} energy_remainder={EnergyRemainder} attack_wait_ticks={AttackWaitTicks} form={Form} announced_form={AnnouncedForm} target_form={TargetForm} buffered_form={BufferedForm} phase={Phase} phase_ticks={PhaseTicks} cooldown_ticks={CooldownTicks} planned_switching_ticks={PlannedSwitchingTicks} planned_recovery_ticks={PlannedRecoveryTicks} planned_cooldown_ticks={PlannedCooldownTicks} windup_delta_ms={WindupDeltaMs} cooldown_delta_ms={CooldownDeltaMs} cost_discount_percent={CostDiscountPercent} cue_instance={CueInstance} cue_form={CueForm} npc={Npc} matter={Matter} home_x={HomeX} home_z={HomeZ} mind={Mind} mind_target={MindTarget} leash_ticks={LeashTicks} profession={Profession} gender={Gender} own_model={OwnModel} model={Model} own_shape={OwnShape} shape={Shape} weapon={Weapon} fashion_weapon={FashionWeapon} fashion_mode={FashionMode} stance={Stance} stance_ticks={StanceTicks} y={Y} is_frozen={IsFrozen} attack_speed={AttackSpeed} tags={Tags} speed_bonus={SpeedBonus} attack_speed_bonus={AttackSpeedBonus} damage_bonus={DamageBonus} damage_taken_bonus={DamageTakenBonus} critical_bonus={CriticalBonus} push_vx={PushVx} push_vz={PushVz} push_ticks={PushTicks} knows_every_skill={KnowsEverySkill} skill={Skill} skill_phase={SkillPhase} skill_ticks={SkillTicks} skill_section={SkillSection} skill_attack={SkillAttack} latest_attack_speed={LatestAttackSpeed} hides_weapon={HidesWeapon} hanger={Hanger} shown_weapon={ShownWeapon} shown_visible={ShownVisible} shown_hanger={ShownHanger} attack_cycle={AttackCycle} gait={Gait} overrides={Overrides} is_dancing={IsDancing} flipbook_frame={FlipbookFrame} anchor_mm={AnchorMm}";
    }

    /// <summary>An attack that has not finished. It may outlive its owner.</summary>
    public struct AttackRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("attack", "id", "owner", "form", "strike_tick", "skill", "level", "team", "aim", "target", "x", "z", "sections_left", "ends_tick", "was_cancelled", "is_staged", "staged_damage", "staged_modifiers", "rewind_ticks");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>The attacker.</summary>
        public readonly int Owner;
        /// <summary>The form whose normal attack it is.</summary>
        public readonly string Form;
        /// <summary>When a normal attack strikes.</summary>
        public readonly int StrikeTick;
        /// <summary>Or else its skill.</summary>
        public readonly string Skill;
        /// <summary>The skill's level.</summary>
        public readonly int Level;
        /// <summary>The attacker's, when it began.</summary>
        public readonly int Team;
        /// <summary>What it is aimed at. One of <c>any</c>, <c>unit</c>, <c>point</c>, <c>none</c>.</summary>
        public readonly string Aim;
        /// <summary>The unit; 0 once that has died or left.</summary>
        public readonly int Target;
        /// <summary>The point, or where the unit was last.</summary>
        public readonly int X;
        /// <summary>The point, or where the unit was last.</summary>
        public readonly int Z;
        /// <summary>Its <c>flight</c> rows.</summary>
        public readonly int SectionsLeft;
        /// <summary>When its GFX so far end.</summary>
        public readonly int EndsTick;
        /// <summary>Some of it was never released.</summary>
        public readonly bool WasCancelled;
        /// <summary>It is from <c>play_attack_effect</c>.</summary>
        public readonly bool IsStaged;
        /// <summary>As given to that.</summary>
        public readonly int StagedDamage;
        /// <summary>As given to that.</summary>
        public readonly int StagedModifiers;
        /// <summary>How far its strike looks back. Owner and directors only.</summary>
        public readonly int RewindTicks;

        internal AttackRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Form = fields.Text(2);
            StrikeTick = fields.Int(3);
            Skill = fields.Text(4);
            Level = fields.Int(5);
            Team = fields.Int(6);
            Aim = fields.Text(7);
            Target = fields.Int(8);
            X = fields.Int(9);
            Z = fields.Int(10);
            SectionsLeft = fields.Int(11);
            EndsTick = fields.Int(12);
            WasCancelled = fields.Bool(13);
            IsStaged = fields.Bool(14);
            StagedDamage = fields.Int(15);
            StagedModifiers = fields.Int(16);
            RewindTicks = fields.Int(17);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} form={Form} strike_tick={StrikeTick} skill={Skill} level={Level} team={Team} aim={Aim} target={Target} x={X} z={Z} sections_left={SectionsLeft} ends_tick={EndsTick} was_cancelled={WasCancelled} is_staged={IsStaged} staged_damage={StagedDamage} staged_modifiers={StagedModifiers} rewind_ticks={RewindTicks}";
    }

    /// <summary>A locked form that an entity may enter. Owner and directors only.</summary>
    public struct UnlockRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("unlock", "id", "owner", "form");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>The entity.</summary>
        public readonly int Owner;
        /// <summary>The form.</summary>
        public readonly string Form;

        internal UnlockRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Form = fields.Text(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} form={Form}";
    }

    /// <summary>A section of a skill, from the cast until it arrives.</summary>
    public struct FlightRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("flight", "id", "owner", "attack", "section", "is_released", "release_tick", "from_x", "from_z", "facing", "to_x", "to_z", "x", "z", "x_remainder", "z_remainder");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>The caster.</summary>
        public readonly int Owner;
        /// <summary>Its attack.</summary>
        public readonly int Attack;
        /// <summary>From 1.</summary>
        public readonly int Section;
        /// <summary>The rest is 0 until it is.</summary>
        public readonly bool IsReleased;
        /// <summary>When it was.</summary>
        public readonly int ReleaseTick;
        /// <summary>Where the caster stood.</summary>
        public readonly int FromX;
        /// <summary>Where the caster stood.</summary>
        public readonly int FromZ;
        /// <summary>From there to its goal.</summary>
        public readonly int Facing;
        /// <summary>Its goal.</summary>
        public readonly int ToX;
        /// <summary>Its goal.</summary>
        public readonly int ToZ;
        /// <summary>Where it is.</summary>
        public readonly int X;
        /// <summary>Where it is.</summary>
        public readonly int Z;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int XRemainder;
        /// <summary>As in <c>moved</c>.</summary>
        public readonly int ZRemainder;

        internal FlightRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Attack = fields.Int(2);
            Section = fields.Int(3);
            IsReleased = fields.Bool(4);
            ReleaseTick = fields.Int(5);
            FromX = fields.Int(6);
            FromZ = fields.Int(7);
            Facing = fields.Int(8);
            ToX = fields.Int(9);
            ToZ = fields.Int(10);
            X = fields.Int(11);
            Z = fields.Int(12);
            XRemainder = fields.Int(13);
            ZRemainder = fields.Int(14);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} attack={Attack} section={Section} is_released={IsReleased} release_tick={ReleaseTick} from_x={FromX} from_z={FromZ} facing={Facing} to_x={ToX} to_z={ToZ} x={X} z={Z} x_remainder={XRemainder} z_remainder={ZRemainder}";
    }

    /// <summary>A skill that was granted or has been used. Owner and directors only.</summary>
    public struct KnownSkillRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("known_skill", "id", "owner", "skill", "level", "ready_tick");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>The entity.</summary>
        public readonly int Owner;
        /// <summary>The skill.</summary>
        public readonly string Skill;
        /// <summary>As in <c>skill</c>.</summary>
        public readonly int Level;
        /// <summary>As in <c>skill</c>.</summary>
        public readonly int ReadyTick;

        internal KnownSkillRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Skill = fields.Text(2);
            Level = fields.Int(3);
            ReadyTick = fields.Int(4);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} skill={Skill} level={Level} ready_tick={ReadyTick}";
    }

    /// <summary>A status on an entity.</summary>
    public struct ActiveStatusRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("active_status", "id", "owner", "status", "by", "team", "level", "stacks", "ticks", "period_ticks", "shield");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>Its bearer.</summary>
        public readonly int Owner;
        /// <summary>The status.</summary>
        public readonly string Status;
        /// <summary>Who applied it last.</summary>
        public readonly int By;
        /// <summary>That entity's team at the time.</summary>
        public readonly int Team;
        /// <summary>For its effects.</summary>
        public readonly int Level;
        /// <summary>How many it has.</summary>
        public readonly int Stacks;
        /// <summary>Until it expires; 0 for never.</summary>
        public readonly int Ticks;
        /// <summary>Until its next period; 0 for never.</summary>
        public readonly int PeriodTicks;
        /// <summary>The damage that it can still absorb.</summary>
        public readonly int Shield;

        internal ActiveStatusRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Status = fields.Text(2);
            By = fields.Int(3);
            Team = fields.Int(4);
            Level = fields.Int(5);
            Stacks = fields.Int(6);
            Ticks = fields.Int(7);
            PeriodTicks = fields.Int(8);
            Shield = fields.Int(9);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} status={Status} by={By} team={Team} level={Level} stacks={Stacks} ticks={Ticks} period_ticks={PeriodTicks} shield={Shield}";
    }

    /// <summary>A key that a director has set.</summary>
    public struct StoredKeyRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("stored_key", "id", "owner", "key", "number", "text");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>The entity, or 0 for the room.</summary>
        public readonly int Owner;
        /// <summary>As in <c>key</c>.</summary>
        public readonly string Key;
        /// <summary>As in <c>key</c>.</summary>
        public readonly int Number;
        /// <summary>As in <c>key</c>.</summary>
        public readonly string Text;

        internal StoredKeyRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Key = fields.Text(2);
            Number = fields.Int(3);
            Text = fields.Text(4);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} key={Key} number={Number} text={Text}";
    }

    /// <summary>A clip that is playing, or queued.</summary>
    public struct ChannelClipRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("channel_clip", "id", "owner", "channel", "is_playing", "start_tick", "ticks", "speed_percent", "blend_ms", "looping", "no_fx", "passes_no_fx_on", "hides_weapon", "attack", "action", "clip", "is_resting");

        /// <summary>A channel plays them in this order.</summary>
        public readonly int Id;
        /// <summary>The entity.</summary>
        public readonly int Owner;
        /// <summary>As in <c>action</c>.</summary>
        public readonly int Channel;
        /// <summary>Or else it is queued.</summary>
        public readonly bool IsPlaying;
        /// <summary>When it began to play.</summary>
        public readonly int StartTick;
        /// <summary>Its length; 0 if it loops or holds.</summary>
        public readonly int Ticks;
        /// <summary>As in <c>action</c>.</summary>
        public readonly int SpeedPercent;
        /// <summary>As in <c>action</c>.</summary>
        public readonly int BlendMs;
        /// <summary>As in <c>action</c>.</summary>
        public readonly bool Looping;
        /// <summary>As in <c>action</c>.</summary>
        public readonly bool NoFx;
        /// <summary>Those queued behind it get <c>no_fx</c>.</summary>
        public readonly bool PassesNoFxOn;
        /// <summary>While it plays.</summary>
        public readonly bool HidesWeapon;
        /// <summary>The attack that it shows, or 0.</summary>
        public readonly int Attack;
        /// <summary>As in <c>action</c>.</summary>
        public readonly string Action;
        /// <summary>As in <c>action</c>.</summary>
        public readonly string Clip;
        /// <summary>Locomotion chose it.</summary>
        public readonly bool IsResting;

        internal ChannelClipRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Channel = fields.Int(2);
            IsPlaying = fields.Bool(3);
            StartTick = fields.Int(4);
            Ticks = fields.Int(5);
            SpeedPercent = fields.Int(6);
            BlendMs = fields.Int(7);
            Looping = fields.Bool(8);
            NoFx = fields.Bool(9);
            PassesNoFxOn = fields.Bool(10);
            HidesWeapon = fields.Bool(11);
            Attack = fields.Int(12);
            Action = fields.Text(13);
            Clip = fields.Text(14);
            IsResting = fields.Bool(15);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} channel={Channel} is_playing={IsPlaying} start_tick={StartTick} ticks={Ticks} speed_percent={SpeedPercent} blend_ms={BlendMs} looping={Looping} no_fx={NoFx} passes_no_fx_on={PassesNoFxOn} hides_weapon={HidesWeapon} attack={Attack} action={Action} clip={Clip} is_resting={IsResting}";
    }

    /// <summary>A <c>gfx</c> that has not had its <c>end</c>.</summary>
    public struct LastingGfxRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("lasting_gfx", "id", "owner", "stage", "ends_tick", "flight", "x", "z", "scale_percent", "on_weapon", "hook", "path", "start_tick", "attack", "flight_path", "target", "to_x", "to_z", "speed_mm_per_s", "height_mm");

        /// <summary>Its instance.</summary>
        public readonly int Id;
        /// <summary>Its entity.</summary>
        public readonly int Owner;
        /// <summary>As in <c>gfx</c>. One of <c>cue</c>, <c>end</c>, <c>fly</c>, <c>hit</c>, <c>ground</c>, <c>state</c>.</summary>
        public readonly string Stage;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int EndsTick;
        /// <summary>The <c>flight</c> row of a <c>fly</c>.</summary>
        public readonly int Flight;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int X;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int Z;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int ScalePercent;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly bool OnWeapon;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly string Hook;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly string Path;
        /// <summary>The tick of its <c>gfx</c>.</summary>
        public readonly int StartTick;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int Attack;
        /// <summary>The <c>flight</c> of its <c>gfx</c>, or <c>none</c>. One of <c>none</c>, <c>linear</c>, <c>parabolic</c>, <c>falling</c>, <c>instant</c>.</summary>
        public readonly string FlightPath;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int Target;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int ToX;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int ToZ;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int SpeedMmPerS;
        /// <summary>As in <c>gfx</c>.</summary>
        public readonly int HeightMm;

        internal LastingGfxRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Stage = fields.Text(2);
            EndsTick = fields.Int(3);
            Flight = fields.Int(4);
            X = fields.Int(5);
            Z = fields.Int(6);
            ScalePercent = fields.Int(7);
            OnWeapon = fields.Bool(8);
            Hook = fields.Text(9);
            Path = fields.Text(10);
            StartTick = fields.Int(11);
            Attack = fields.Int(12);
            FlightPath = fields.Text(13);
            Target = fields.Int(14);
            ToX = fields.Int(15);
            ToZ = fields.Int(16);
            SpeedMmPerS = fields.Int(17);
            HeightMm = fields.Int(18);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} stage={Stage} ends_tick={EndsTick} flight={Flight} x={X} z={Z} scale_percent={ScalePercent} on_weapon={OnWeapon} hook={Hook} path={Path} start_tick={StartTick} attack={Attack} flight_path={FlightPath} target={Target} to_x={ToX} to_z={ToZ} speed_mm_per_s={SpeedMmPerS} height_mm={HeightMm}";
    }

    /// <summary>A looping <c>sfx</c> that has not been stopped.</summary>
    public struct LoopingSoundRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("looping_sound", "id", "owner", "path");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>Its entity.</summary>
        public readonly int Owner;
        /// <summary>As in <c>sfx</c>.</summary>
        public readonly string Path;

        internal LoopingSoundRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Path = fields.Text(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} path={Path}";
    }

    /// <summary>A submesh that is hidden.</summary>
    public struct HiddenSubmeshRow : IRecord
    {
        internal static readonly Shape Schema = new Shape("hidden_submesh", "id", "owner", "name");

        /// <summary>Its id.</summary>
        public readonly int Id;
        /// <summary>The entity.</summary>
        public readonly int Owner;
        /// <summary>As in <c>submesh</c>.</summary>
        public readonly string Name;

        internal HiddenSubmeshRow(int tick, int entity, Fields fields)
        {
            Tick = tick;
            Entity = entity;
            Id = fields.Int(0);
            Owner = fields.Int(1);
            Name = fields.Text(2);
        }

        public string Type => Schema.Name;
        public int Tick { get; }
        public int Entity { get; }
        public override string ToString() => $"{Tick} {Type} entity={Entity} id={Id} owner={Owner} name={Name}";
    }
}
