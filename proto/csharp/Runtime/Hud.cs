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
        public int EnergyMax => Room.Rules["energy"]["max"].Int;

        /// <summary>Until it may switch again, counting the phases that are still to come.</summary>
        public int SwitchWaitTicks => Math.Max(0, SwitchReadyTick - session.CommandTick);
        /// <summary>From one switch to the next: the whole of a cooldown ring.</summary>
        public int SwitchWholeTicks => Math.Max(SwitchWaitTicks, TicksOfSwitch);

        /// <summary>The energy that entering a form takes.</summary>
        public int SwitchCost(string form)
        {
            long hundredths = Room.Rules["forms"][form]["switch_cost"].Int * (100L - Own.Secrets.CostDiscountPercent);
            return Math.Max(SwitchRules["cost_floor"].Int, (int)((hundredths + 99) / 100));
        }

        public bool CanSwitch(string form) => CheckSwitch(form) == "success";

        /// <summary>
        /// The <see cref="SwitchResultEvent.Result"/> that a switch sent now would get; or <c>dead</c>, which is also
        /// for a client with no entity.
        /// </summary>
        public string CheckSwitch(string form)
        {
            if (!Own.IsAlive || Own.Id == 0)
                return "dead";
            return Prediction.IsActive ? Prediction.TrySwitch(form) : CheckSwitchByEvents(form);
        }

        /// <summary>Until a skill has cooled down, by the last events.</summary>
        public int SkillWaitTicks(string skill)
        {
            int readyTick;
            Own.Secrets.SkillReadyTicks.TryGetValue(skill, out readyTick);
            return Math.Max(0, readyTick - session.CommandTick);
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

        int TicksOfSwitch =>
            Room.TicksOf(Math.Max(SwitchRules["windup_floor_ms"].Int,
                                  SwitchRules["windup_ms"].Int + Own.Secrets.WindupDeltaMs)) +
            TicksAfter("windup");

        int TicksAfter(string phase)
        {
            switch (phase)
            {
                case "windup": return Room.TicksOf(SwitchRules["switching_ms"].Int) + TicksAfter("switching");
                case "switching": return Room.TicksOf(SwitchRules["recovery_ms"].Int) + TicksAfter("recovery");
                case "recovery":
                    return Room.TicksOf(Math.Max(SwitchRules["cooldown_floor_ms"].Int,
                                                 SwitchRules["cooldown_ms"].Int + Own.Secrets.CooldownDeltaMs));
                default: return 0;
            }
        }
    }
}
