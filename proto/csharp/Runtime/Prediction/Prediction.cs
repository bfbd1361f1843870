// Owns the native predictor if there is one that can be used, and does nothing if there is not.
using System;
using System.Runtime.InteropServices;
using static Formshift.NativePredictor;

namespace Formshift
{
    /// <summary>Whether the own entity is predicted, and if not, why. Later versions may add reasons.</summary>
    public enum PredictionState
    {
        /// <summary>It was not asked for, the client is no player, or it has closed.</summary>
        Off,
        /// <summary>The plug-in cannot be loaded.</summary>
        LibraryMissing,
        /// <summary>The server's rules version is newer than the plug-in.</summary>
        LibraryTooOld,
        /// <summary>The server offers no prediction in this room.</summary>
        NotOffered,
        /// <summary>The predictor has not yet had rules and a state that it can use.</summary>
        Waiting,
        /// <summary>The own entity and the HUD are predicted.</summary>
        Active,
    }

    sealed class Prediction
    {
        readonly ByteQueue scratch = new ByteQueue();
        readonly TextCache texts = new TextCache();
        readonly int rulesVersion;
        IntPtr predictor;
        int pastCorrections;
        PredictionState state;

        public Prediction(bool isAskedFor)
        {
            if (!isAskedFor)
                return;
            try
            {
                rulesVersion = fs_predictor_rules_version();
                predictor = fs_predictor_create();
            }
            catch (Exception error) when (error is TypeLoadException || error is BadImageFormatException)
            {
                // A missing library and a missing entry point are both TypeLoadExceptions.
            }
            state = predictor == IntPtr.Zero ? PredictionState.LibraryMissing : PredictionState.Waiting;
        }

        ~Prediction()
        {
            Stop();
        }

        public bool IsWanted => predictor != IntPtr.Zero;
        public bool IsActive => IsFed && Number(PredictedNumber.IsReady) == 1;
        public PredictionState State => IsActive ? PredictionState.Active : state;
        public int Corrections => pastCorrections + (IsWanted ? Number(PredictedNumber.Corrections) : 0);
        bool IsFed => state == PredictionState.Waiting;

        public void OnWelcome(Welcome welcome)
        {
            if (IsWanted)
                state = welcome.RulesVersion > rulesVersion ? PredictionState.LibraryTooOld :
                        welcome.Predicts ? PredictionState.Waiting : PredictionState.NotOffered;
        }

        /// <summary>Forgets its rules, its state and every command.</summary>
        public void StartOver()
        {
            if (!IsWanted)
                return;
            pastCorrections = Corrections;
            fs_predictor_destroy(predictor);
            predictor = fs_predictor_create();
        }

        public void Stop()
        {
            if (!IsWanted)
                return;
            pastCorrections = Corrections;
            fs_predictor_destroy(predictor);
            predictor = IntPtr.Zero;
            state = PredictionState.Off;
        }

        public void LoadRules(ArraySegment<byte> bytes)
        {
            if (IsFed)
                fs_predictor_load_rules(predictor, Copy(bytes), bytes.Count);
        }

        public void Confirm(ArraySegment<byte> bytes)
        {
            if (IsFed)
                fs_predictor_confirm(predictor, Copy(bytes), bytes.Count);
        }

        public void Advance(int tick)
        {
            if (IsFed)
                fs_predictor_advance(predictor, tick);
        }

        public void Send(ArraySegment<byte> command, Entity target, int seenTick)
        {
            if (!IsFed)
                return;
            Place seen = target?.PlaceAt(seenTick) ?? default(Place);
            fs_predictor_send(predictor, Copy(command), command.Count, (int)seen.X, (int)seen.Z, target?.Team ?? 0);
        }

        public void Acknowledge(int seq)
        {
            if (IsFed)
                fs_predictor_acknowledge(predictor, seq);
        }

        public void Withdraw(int seq)
        {
            if (IsFed)
                fs_predictor_withdraw(predictor, seq);
        }

        public int Number(PredictedNumber which) => fs_predictor_number(predictor, which);
        public string Text(PredictedText which) => ReadText(fs_predictor_text(predictor, which));

        public string CheckSwitch(string form)
        {
            int size = TextCache.Utf8.GetByteCount(form);
            scratch.Clear();
            for (int i = 0; i <= size; i++)
                scratch.Add(0);
            TextCache.Utf8.GetBytes(form, 0, form.Length, scratch.Bytes, 0);
            return ReadText(fs_predictor_check_switch(predictor, scratch.Bytes));
        }

        // An array is passed from its first byte.
        byte[] Copy(ArraySegment<byte> bytes)
        {
            scratch.Clear();
            scratch.Add(bytes);
            return scratch.Bytes;
        }

        string ReadText(IntPtr text)
        {
            scratch.Clear();
            for (byte next; (next = Marshal.ReadByte(text, scratch.Count)) != 0;)
                scratch.Add(next);
            return texts.Get(scratch.All);
        }
    }
}
