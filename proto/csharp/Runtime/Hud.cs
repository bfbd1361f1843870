// What a HUD asks about the own entity.
using System;

namespace Formshift
{
    /// <summary>
    /// Answers for the command tick: from the predictor if it is active, or else from the last events and the rules.
    /// </summary>
    public sealed class Hud
    {
        readonly Session session;
        // Of the last switch that should succeed.
        int switchSeq, switchTick;

        internal Hud(Session session)
        {
            this.session = session;
        }

        Prediction Prediction => session.Prediction;
        Room Room => session.Room;
        Entity Own => Room[session.Welcome.Entity];
        RuleNode SwitchRules => Room.Rules["switch"];

        /// <summary>Or else it is what the last events say.</summary>
        public bool IsPredicted => Prediction.IsActive;
        /// <summary>The form whose attack and speed apply.</summary>
        public string Form => Prediction.IsActive ? Prediction.Text(PredictedText.Form) : Own.Form ?? "";
        /// <summary>The form being entered, or empty.</summary>
        public string TargetForm => Prediction.IsActive ? Prediction.Text(PredictedText.TargetForm) : Own.TargetForm;
        /// <summary>The form that will be asked for when the cooldown ends, or empty.</summary>
        public string BufferedForm =>
            Prediction.IsActive ? Prediction.Text(PredictedText.BufferedForm) : Own.Secrets.BufferedForm;
        /// <summary><c>idle</c>, <c>windup</c>, <c>switching</c> or <c>recovery</c>.</summary>
        public string Phase => Prediction.IsActive ? Prediction.Text(PredictedText.Phase) : Own.Phase;

        public int Energy => Prediction.IsActive
            ? Prediction.Number(PredictedNumber.Energy)
            : Own.Secrets.EnergyAt(session.CommandTick, Room.TickHz);
        public int MaxEnergy => Room.Rules["energy"]["max"].Int;

        /// <summary>0 in idle.</summary>
        public int PhaseLeftTicks => Phase == "idle" ? 0 : TicksUntil(PhaseEndsTick);
        /// <summary>0 in idle.</summary>
        public int PhaseWholeTicks => Phase == "idle" ? 0 : Math.Max(PhaseLeftTicks, TicksOf(Phase));
        /// <summary>0 but in idle, where the cooldown runs.</summary>
        public int CooldownLeftTicks => Phase == "idle" ? TicksUntil(PhaseEndsTick) : 0;
        public int CooldownWholeTicks => Math.Max(CooldownLeftTicks, TicksOf("idle"));
        /// <summary>Until it may switch again, counting the phases that are still to come.</summary>
        public int SwitchWaitTicks => TicksUntil(SwitchReadyTick);
        /// <summary>From one switch to the next: the whole of a cooldown ring.</summary>
        public int SwitchWholeTicks => Math.Max(SwitchWaitTicks, TicksOfSwitch);
        public int AttackWaitTicks =>
            TicksUntil(Prediction.IsActive ? Prediction.Number(PredictedNumber.AttackReadyTick) : Own.AttackReadyTick);

        /// <summary>The energy that entering a form takes.</summary>
        public int SwitchCost(string form)
        {
            long hundredths = Room.Rules["forms"][form]["switch_cost"].Int * (100L - Own.Secrets.CostDiscountPercent);
            return Math.Max(SwitchRules["cost_floor"].Int, (int)((hundredths + 99) / 100));
        }

        internal string CheckSwitch(string form)
        {
            if (!Own.IsAlive || Own.Id == 0)
                return "dead";
            return Prediction.IsActive ? Prediction.CheckSwitch(form) : CheckSwitchByEvents(form);
        }

        /// <summary>Until a skill has cooled down, by the last events.</summary>
        public int SkillWaitTicks(string skill)
        {
            int readyTick;
            Own.Secrets.SkillReadyTicks.TryGetValue(skill, out readyTick);
            return TicksUntil(readyTick);
        }

        /// <summary>Takes a switch that has just been sent, so that it counts before the server answers.</summary>
        internal void NoteSwitch(string form, int seq)
        {
            if (Prediction.IsActive || CheckSwitch(form) != "success")
                return;
            switchSeq = seq;
            switchTick = session.CommandTick;
        }

        string CheckSwitchByEvents(string form)
        {
            RuleNode row = Room.Rules["forms"][form];
            if (!row.Exists || (row["locked"].Bool && !Own.Secrets.UnlockedForms.Contains(form)))
                return "invalid_target";
            if (SwitchWaitTicks > 0 || BufferedForm != "" || Own.IsFrozen)
                return "on_cooldown";
            if (form == (TargetForm == "" ? Form : TargetForm))
                return "invalid_target";
            return Energy < SwitchCost(form) ? "insufficient_energy" : "success";
        }

        int SwitchReadyTick =>
            Prediction.IsActive ? Prediction.Number(PredictedNumber.SwitchReadyTick) :
            session.IsUnanswered(switchSeq) ? switchTick + TicksOfSwitch : Own.PhaseEndsTick + TicksAfter(Own.Phase);

        int PhaseEndsTick => Prediction.IsActive ? Prediction.Number(PredictedNumber.PhaseEndsTick) : Own.PhaseEndsTick;

        int TicksUntil(int tick) => Math.Max(0, tick - session.CommandTick);

        int TicksOfSwitch => TicksOf("windup") + TicksAfter("windup");

        // For idle, the cooldown. 0 for a phase that is newer than this package.
        int TicksOf(string phase)
        {
            switch (phase)
            {
                case "windup":
                    return Room.TicksOf(Math.Max(SwitchRules["windup_floor_ms"].Int,
                                                 SwitchRules["windup_ms"].Int + Own.Secrets.WindupDeltaMs));
                case "switching": return Room.TicksOf(SwitchRules["switching_ms"].Int);
                case "recovery": return Room.TicksOf(SwitchRules["recovery_ms"].Int);
                case "idle":
                    return Room.TicksOf(Math.Max(SwitchRules["cooldown_floor_ms"].Int,
                                                 SwitchRules["cooldown_ms"].Int + Own.Secrets.CooldownDeltaMs));
                default: return 0;
            }
        }

        int TicksAfter(string phase)
        {
            switch (phase)
            {
                case "windup": return TicksOf("switching") + TicksAfter("switching");
                case "switching": return TicksOf("recovery") + TicksAfter("recovery");
                case "recovery": return TicksOf("idle");
                default: return 0;
            }
        }
    }
}
