// The calls of proto/predictor/predictor.h.
using System;
using System.Runtime.InteropServices;

namespace Formshift
{
    enum PredictedNumber
    {
        IsReady = 0, Corrections = 1, Tick = 2, X = 3, Z = 4,
        DrawnFromX = 5, DrawnFromZ = 6, DrawnToX = 7, DrawnToZ = 8,
        Facing = 9, Energy = 10, PhaseEndsTick = 11, SwitchReadyTick = 12, AttackReadyTick = 13,
    }

    enum PredictedText { Phase = 0, Form = 1, TargetForm = 2, BufferedForm = 3 }

    static class NativePredictor
    {
        // With `__Internal` a game cannot link without the library, so it takes a symbol to ask for it.
#if UNITY_IOS && !UNITY_EDITOR && FORMSHIFT_PREDICTOR_LINKED
        const string Library = "__Internal";
#else
        const string Library = "formshift_predictor";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int fs_predictor_rules_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr fs_predictor_create();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void fs_predictor_destroy(IntPtr predictor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int fs_predictor_load_rules(IntPtr predictor, byte[] bytes, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int fs_predictor_confirm(IntPtr predictor, byte[] bytes, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void fs_predictor_advance(IntPtr predictor, int tick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void fs_predictor_send(IntPtr predictor, byte[] bytes, int size,
                                                    int targetX, int targetZ, int targetTeam);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void fs_predictor_acknowledge(IntPtr predictor, int seq);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void fs_predictor_withdraw(IntPtr predictor, int seq);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr fs_predictor_check_switch(IntPtr predictor, byte[] form);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int fs_predictor_number(IntPtr predictor, PredictedNumber which);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr fs_predictor_text(IntPtr predictor, PredictedText which);
    }
}
