// Commands, written by tools/generate/csharp.mjs from the server's tables. Do not edit.

namespace Formshift
{
    public sealed partial class Client
    {
        /// <summary>Moves until the next <c>move</c>, or death. It does not turn the entity.</summary>
        /// <param name="dir">May be left out only when stopping. From 0 to 35999.</param>
        /// <param name="speedPercent">100 if left out; 0 stops. From 0 to 100.</param>
        public int Move(int? dir = null, int? speedPercent = null) =>
            Send(Begin("move").Add("dir", dir).Add("speed_percent", speedPercent));

        /// <summary>Turns the entity.</summary>
        /// <param name="facing">The new facing. From 0 to 35999.</param>
        public int Face(int facing) =>
            Send(Begin("face").Add("facing", facing));

        /// <summary>Asks for another form. The answer is a <c>switch_result</c>.</summary>
        /// <param name="form">The form to enter.</param>
        public int Switch(string form) =>
            Send(Begin("switch").Add("form", form), form: form);

        /// <summary>Starts the present form's attack.</summary>
        /// <param name="facing">Turns the entity first. From 0 to 35999.</param>
        public int Attack(int? facing = null) =>
            Send(Begin("attack").Add("facing", facing), isAttack: true);

        /// <summary>Uses a skill on an entity, a point or neither.</summary>
        /// <param name="skill">A row of <c>skills</c>.</param>
        /// <param name="target">An entity. From 1 to 2000000000.</param>
        /// <param name="x">A point, with <c>z</c>. From -10000000 to 10000000.</param>
        /// <param name="z">A point, with <c>x</c>. From -10000000 to 10000000.</param>
        public int Cast(string skill, int? target = null, int? x = null, int? z = null) =>
            Send(Begin("cast").Add("skill", skill).Add("target", target).Add("x", x).Add("z", z), target: target);

        /// <summary>Ends the entity's skill. Its cost and cooldown stand.</summary>
        public int Cancel() =>
            Send(Begin("cancel"));

        /// <summary>Sits, jumps, flies and so on, as far as the rules allow.</summary>
        /// <param name="stance">Which. One of <c>stand</c>, <c>sit</c>, <c>jump</c>, <c>wing</c>, <c>flysword</c>, <c>ride</c>, <c>booth</c>, <c>chariot</c>.</param>
        public int Stance(string stance) =>
            Send(Begin("stance").Add("stance", stance));

        /// <summary>Plays the action <c>exp_</c> + <c>emote</c> on the upper channel.</summary>
        /// <param name="emote">Such as <c>wave</c> or <c>dance</c>.</param>
        public int Emote(string emote) =>
            Send(Begin("emote").Add("emote", emote));

        /// <summary>Sets how the weapon shows. One left out keeps its value.</summary>
        /// <param name="fashionMode">Show the fashion weapon, if it may stand in.</param>
        /// <param name="showWeapon">Show a weapon at all.</param>
        /// <param name="hanger">Where it hangs. One of <c>hand</c>, <c>shoulder</c>.</param>
        public int Appearance(bool? fashionMode = null, bool? showWeapon = null, string hanger = null) =>
            Send(Begin("appearance").Add("fashion_mode", fashionMode).Add("show_weapon", showWeapon).Add("hanger", hanger));

        /// <summary>Dances whenever it stands still, until told not to, or death.</summary>
        /// <param name="dancing">True if left out.</param>
        public int SetDancing(bool? dancing = null) =>
            Send(Begin("set_dancing").Add("dancing", dancing));
    }

    /// <summary>Every command, for any entity. The client must have joined as a director.</summary>
    public sealed class Director
    {
        readonly Client client;

        internal Director(Client client)
        {
            this.client = client;
        }

        /// <summary>Adds an entity, at one of its team's spawn points unless <c>x</c> or <c>z</c> is given.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="name">Shown to everyone. A scenario uses the entity's label.</param>
        /// <param name="player">The game's own id for whoever steers it.</param>
        /// <param name="x">0 if only <c>z</c> is given. From -10000000 to 10000000.</param>
        /// <param name="z">0 if only <c>x</c> is given. From -10000000 to 10000000.</param>
        /// <param name="facing">The spawn point's if left out, or else 0. From 0 to 35999.</param>
        /// <param name="team">0, the default, is hostile to all. From 0 to 65535.</param>
        /// <param name="hp">Sets the maximum too. From 1 to 1000000000.</param>
        /// <param name="energy">Full if left out. What is above <c>energy.max</c> does not refill. From 0 to 1000000000.</param>
        /// <param name="form">The base form if left out.</param>
        /// <param name="model">A row of <c>models</c>; the profession's if left out.</param>
        /// <param name="gender"><c>male</c> if left out. One of <c>male</c>, <c>female</c>.</param>
        /// <param name="profession">A row of <c>professions</c>; <c>player.profession</c> if left out.</param>
        /// <param name="weapon">A row of <c>weapons</c>; <c>player.weapon</c> if left out.</param>
        /// <param name="attackSpeed">50 is normal, and 100 twice as fast. From 1 to 1000.</param>
        /// <param name="skills">The skills that it knows, as <c>flame,meteor:3</c> with levels. All, if left out.</param>
        /// <param name="npc">A row of <c>npcs</c>: it gets that body, and a brain.</param>
        /// <param name="matter">A row of <c>matter</c>: it is that pickup.</param>
        public int Spawn(int? entity = null, string name = null, string player = null, int? x = null, int? z = null, int? facing = null, int? team = null, int? hp = null, int? energy = null, string form = null, string model = null, string gender = null, string profession = null, string weapon = null, int? attackSpeed = null, string skills = null, string npc = null, string matter = null) =>
            client.Send(client.Begin("spawn").Add("entity", entity).Add("name", name).Add("player", player).Add("x", x).Add("z", z).Add("facing", facing).Add("team", team).Add("hp", hp).Add("energy", energy).Add("form", form).Add("model", model).Add("gender", gender).Add("profession", profession).Add("weapon", weapon).Add("attack_speed", attackSpeed).Add("skills", skills).Add("npc", npc).Add("matter", matter));

        /// <summary>Removes the entity. The server records one when a player leaves.</summary>
        /// <param name="entity">Whom it is for.</param>
        public int Despawn(int entity) =>
            client.Send(client.Begin("despawn").Add("entity", entity));

        /// <summary>Moves until the next <c>move</c>, or death. It does not turn the entity.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="dir">May be left out only when stopping. From 0 to 35999.</param>
        /// <param name="speedPercent">100 if left out; 0 stops. From 0 to 100.</param>
        public int Move(int entity, int? dir = null, int? speedPercent = null) =>
            client.Send(client.Begin("move").Add("entity", entity).Add("dir", dir).Add("speed_percent", speedPercent));

        /// <summary>Turns the entity.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="facing">The new facing. From 0 to 35999.</param>
        public int Face(int entity, int facing) =>
            client.Send(client.Begin("face").Add("entity", entity).Add("facing", facing));

        /// <summary>Asks for another form. The answer is a <c>switch_result</c>.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="form">The form to enter.</param>
        public int Switch(int entity, string form) =>
            client.Send(client.Begin("switch").Add("entity", entity).Add("form", form));

        /// <summary>Starts the present form's attack.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="facing">Turns the entity first. From 0 to 35999.</param>
        public int Attack(int entity, int? facing = null) =>
            client.Send(client.Begin("attack").Add("entity", entity).Add("facing", facing));

        /// <summary>A direct hit on the entity, dealt with this tick's strikes.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="amount">The hp to take. From 0 to 1000000000.</param>
        public int Damage(int entity, int amount) =>
            client.Send(client.Begin("damage").Add("entity", entity).Add("amount", amount));

        /// <summary>Sets skill-tree modifiers for later switches. One left out keeps its value.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="windupDeltaMs">Added to <c>switch.windup_ms</c>. From -3600000 to 3600000.</param>
        /// <param name="cooldownDeltaMs">Added to <c>switch.cooldown_ms</c>. From -3600000 to 3600000.</param>
        /// <param name="costDiscountPercent">Taken off each form's <c>switch_cost</c>; the cost rounds up. From 0 to 100.</param>
        public int Modify(int entity, int? windupDeltaMs = null, int? cooldownDeltaMs = null, int? costDiscountPercent = null) =>
            client.Send(client.Begin("modify").Add("entity", entity).Add("windup_delta_ms", windupDeltaMs).Add("cooldown_delta_ms", cooldownDeltaMs).Add("cost_discount_percent", costDiscountPercent));

        /// <summary>Lets the entity enter a <c>locked</c> form.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="form">The form to unlock.</param>
        public int Unlock(int entity, string form) =>
            client.Send(client.Begin("unlock").Add("entity", entity).Add("form", form));

        /// <summary>Uses a skill on an entity, a point or neither.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="skill">A row of <c>skills</c>.</param>
        /// <param name="target">An entity. From 1 to 2000000000.</param>
        /// <param name="x">A point, with <c>z</c>. From -10000000 to 10000000.</param>
        /// <param name="z">A point, with <c>x</c>. From -10000000 to 10000000.</param>
        public int Cast(int entity, string skill, int? target = null, int? x = null, int? z = null) =>
            client.Send(client.Begin("cast").Add("entity", entity).Add("skill", skill).Add("target", target).Add("x", x).Add("z", z));

        /// <summary>Ends the entity's skill. Its cost and cooldown stand.</summary>
        /// <param name="entity">Whom it is for.</param>
        public int Cancel(int entity) =>
            client.Send(client.Begin("cancel").Add("entity", entity));

        /// <summary>Sits, jumps, flies and so on, as far as the rules allow.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="stance">Which. One of <c>stand</c>, <c>sit</c>, <c>jump</c>, <c>wing</c>, <c>flysword</c>, <c>ride</c>, <c>booth</c>, <c>chariot</c>.</param>
        public int Stance(int entity, string stance) =>
            client.Send(client.Begin("stance").Add("entity", entity).Add("stance", stance));

        /// <summary>Plays the action <c>exp_</c> + <c>emote</c> on the upper channel.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="emote">Such as <c>wave</c> or <c>dance</c>.</param>
        public int Emote(int entity, string emote) =>
            client.Send(client.Begin("emote").Add("entity", entity).Add("emote", emote));

        /// <summary>Sets how the weapon shows. One left out keeps its value.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="fashionMode">Show the fashion weapon, if it may stand in.</param>
        /// <param name="showWeapon">Show a weapon at all.</param>
        /// <param name="hanger">Where it hangs. One of <c>hand</c>, <c>shoulder</c>.</param>
        public int Appearance(int entity, bool? fashionMode = null, bool? showWeapon = null, string hanger = null) =>
            client.Send(client.Begin("appearance").Add("entity", entity).Add("fashion_mode", fashionMode).Add("show_weapon", showWeapon).Add("hanger", hanger));

        /// <summary>Sets weapons. One left out keeps its value, and empty text removes it.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="weapon">A row of <c>weapons</c>.</param>
        /// <param name="fashionWeapon">A row of <c>weapons</c>.</param>
        /// <param name="attackSpeed">50 is normal, and 100 twice as fast. From 1 to 1000.</param>
        public int Equip(int entity, string weapon = null, string fashionWeapon = null, int? attackSpeed = null) =>
            client.Send(client.Begin("equip").Add("entity", entity).Add("weapon", weapon).Add("fashion_weapon", fashionWeapon).Add("attack_speed", attackSpeed));

        /// <summary>Changes the entity's own body, and ends a stance that its new profession forbids.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="profession">A row of <c>professions</c>; unchanged if left out.</param>
        /// <param name="gender">Unchanged if left out. One of <c>male</c>, <c>female</c>.</param>
        /// <param name="model">A row of <c>models</c>. If left out, the profession's; with no profession, unchanged.</param>
        public int SetModel(int entity, string profession = null, string gender = null, string model = null) =>
            client.Send(client.Begin("set_model").Add("entity", entity).Add("profession", profession).Add("gender", gender).Add("model", model));

        /// <summary>Changes the entity's shape.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="shape">0x40 + id for the profession's, 0x80 + id for a dummy model, 0 to revert. From 0 to 255.</param>
        public int Transform(int entity, int shape) =>
            client.Send(client.Begin("transform").Add("entity", entity).Add("shape", shape));

        /// <summary>Puts the entity somewhere else. An NPC or matter makes it its home.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="x">Where. From -10000000 to 10000000.</param>
        /// <param name="z">Where. From -10000000 to 10000000.</param>
        /// <param name="facing">Unchanged if left out. From 0 to 35999.</param>
        public int Teleport(int entity, int x, int z, int? facing = null) =>
            client.Send(client.Begin("teleport").Add("entity", entity).Add("x", x).Add("z", z).Add("facing", facing));

        /// <summary>Heals, with this tick's damage.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="amount">The hp to give. From 0 to 1000000000.</param>
        public int Heal(int entity, int amount) =>
            client.Send(client.Begin("heal").Add("entity", entity).Add("amount", amount));

        /// <summary>Stops an entity, or all that are in the room now, from moving or acting. Time and damage go on.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="frozen">True if left out.</param>
        public int Freeze(int? entity = null, bool? frozen = null) =>
            client.Send(client.Begin("freeze").Add("entity", entity).Add("frozen", frozen));

        /// <summary>Revives the entity now, even if the rules never would.</summary>
        /// <param name="entity">Whom it is for.</param>
        public int Revive(int entity) =>
            client.Send(client.Begin("revive").Add("entity", entity));

        /// <summary>Changes sides.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="team">0 is hostile to all. From 0 to 65535.</param>
        public int SetTeam(int entity, int team) =>
            client.Send(client.Begin("set_team").Add("entity", entity).Add("team", team));

        /// <summary>Teaches a skill, changes its level, or takes it away.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="skill">A row of <c>skills</c>.</param>
        /// <param name="level">1 if left out; 0 takes it away. From 0 to 1000.</param>
        public int GrantSkill(int entity, string skill, int? level = null) =>
            client.Send(client.Begin("grant_skill").Add("entity", entity).Add("skill", skill).Add("level", level));

        /// <summary>Adds one stack of a status.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="status">A row of <c>statuses</c>.</param>
        /// <param name="level">For its effects; 1 if left out. From 1 to 1000.</param>
        public int ApplyStatus(int entity, string status, int? level = null) =>
            client.Send(client.Begin("apply_status").Add("entity", entity).Add("status", status).Add("level", level));

        /// <summary>Ends a status, if it is there.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="status">A row of <c>statuses</c>.</param>
        public int RemoveStatus(int entity, string status) =>
            client.Send(client.Begin("remove_status").Add("entity", entity).Add("status", status));

        /// <summary>Stores a value that everyone sees, such as a score. With no value, it removes the key.</summary>
        /// <param name="key">Its name.</param>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="number">A number; unchanged if left out. From -2147483647 to 2147483647.</param>
        /// <param name="add">Added to the number. From -2147483647 to 2147483647.</param>
        /// <param name="text">Text; unchanged if left out.</param>
        public int SetKey(string key, int? entity = null, int? number = null, int? add = null, string text = null) =>
            client.Send(client.Begin("set_key").Add("key", key).Add("entity", entity).Add("number", number).Add("add", add).Add("text", text));

        /// <summary>Sends everyone a <c>custom</c> event.</summary>
        /// <param name="name">The game's name for it.</param>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="number">Any number. From -2147483647 to 2147483647.</param>
        /// <param name="text">Any text, such as JSON.</param>
        public int Emit(string name, int? entity = null, int? number = null, string text = null) =>
            client.Send(client.Begin("emit").Add("name", name).Add("entity", entity).Add("number", number).Add("text", text));

        /// <summary>Makes this tick the last. Clients get a <c>result</c> once the match is on disk.</summary>
        /// <param name="result">Any text, such as the winner's name.</param>
        public int EndMatch(string result = null) =>
            client.Send(client.Begin("end_match").Add("result", result));

        /// <summary>Plays an action on a channel, now or after what is there.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="action">An action type, or a row of <c>actions</c>.</param>
        /// <param name="channel">The action's own if left out. From 0 to 2.</param>
        /// <param name="restart">Start again if it is playing already. True if left out.</param>
        /// <param name="queue">Wait for what is playing and queued, unless that is only the gait or stance.</param>
        /// <param name="forceStop">With <c>queue</c>: end what is playing, so that the queue moves on.</param>
        /// <param name="blendMs"><c>timeline.blend_ms</c> if left out. From 0 to 3600000.</param>
        /// <param name="noFx">Play it without its effects and sounds.</param>
        /// <param name="flagMode">2 is <c>no_fx</c> for this action; 3 is that for those queued behind it too. From 0 to 3.</param>
        public int PlayAction(int entity, string action, int? channel = null, bool? restart = null, bool? queue = null, bool? forceStop = null, int? blendMs = null, bool? noFx = null, int? flagMode = null) =>
            client.Send(client.Begin("play_action").Add("entity", entity).Add("action", action).Add("channel", channel).Add("restart", restart).Add("queue", queue).Add("force_stop", forceStop).Add("blend_ms", blendMs).Add("no_fx", noFx).Add("flag_mode", flagMode));

        /// <summary>Empties a channel. The lower one returns to its gait or stance.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="channel">All three if left out. From 0 to 2.</param>
        public int StopAction(int entity, int? channel = null) =>
            client.Send(client.Begin("stop_action").Add("entity", entity).Add("channel", channel));

        /// <summary>Plays a skill's cast clip, and does nothing else.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="skill">A row of <c>skills</c>.</param>
        /// <param name="noFx">Play it without its effects.</param>
        public int PlaySkillCast(int entity, string skill, bool? noFx = null) =>
            client.Send(client.Begin("play_skill_cast").Add("entity", entity).Add("skill", skill).Add("no_fx", noFx));

        /// <summary>Plays a skill's launch clip and queues its land clip, and does nothing else.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="skill">A row of <c>skills</c>.</param>
        /// <param name="attackSpeed">The entity's if left out. From 1 to 1000.</param>
        /// <param name="section">1 if left out. From 1 to 16.</param>
        /// <param name="noFx">Play them without their effects.</param>
        public int PlaySkillAttack(int entity, string skill, int? attackSpeed = null, int? section = null, bool? noFx = null) =>
            client.Send(client.Begin("play_skill_attack").Add("entity", entity).Add("skill", skill).Add("attack_speed", attackSpeed).Add("section", section).Add("no_fx", noFx));

        /// <summary>Stages an attack event from its launch on, with its clips, GFX and sounds. It has no cost, cooldown, range or effects, and deals only the damage given.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="skill">A row of <c>skills</c>; the normal attack if left out.</param>
        /// <param name="target">An entity. From 1 to 2000000000.</param>
        /// <param name="level">1 if left out. From 1 to 1000.</param>
        /// <param name="damage">0, the default, gives no hit. From 0 to 1000000000.</param>
        /// <param name="modifiers">Bits for the <c>hit</c>. From 0 to 65535.</param>
        /// <param name="attackSpeed">The entity's if left out. From 1 to 1000.</param>
        public int PlayAttackEffect(int entity, string skill = null, int? target = null, int? level = null, int? damage = null, int? modifiers = null, int? attackSpeed = null) =>
            client.Send(client.Begin("play_attack_effect").Add("entity", entity).Add("skill", skill).Add("target", target).Add("level", level).Add("damage", damage).Add("modifiers", modifiers).Add("attack_speed", attackSpeed));

        /// <summary>Plays a sound at the entity.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="sound">A row of <c>sounds</c>.</param>
        /// <param name="delayMs">How long it waits. From 0 to 3600000.</param>
        public int PlaySound(int entity, string sound, int? delayMs = null) =>
            client.Send(client.Begin("play_sound").Add("entity", entity).Add("sound", sound).Add("delay_ms", delayMs));

        /// <summary>Dances whenever it stands still, until told not to, or death.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="dancing">True if left out.</param>
        public int SetDancing(int entity, bool? dancing = null) =>
            client.Send(client.Begin("set_dancing").Add("entity", entity).Add("dancing", dancing));

        /// <summary>Leaves the lower channel to <c>play_action</c>, until each override has been released.</summary>
        /// <param name="entity">Whom it is for.</param>
        /// <param name="release">Ends one override instead.</param>
        public int OverrideLocomotion(int entity, bool? release = null) =>
            client.Send(client.Begin("override_locomotion").Add("entity", entity).Add("release", release));
    }
}
