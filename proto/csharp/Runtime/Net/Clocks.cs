// The command clock and the view clock of docs/netcode.md, and the pings that set them.
using System;

namespace Formshift
{
    sealed class Clocks
    {
        const int PairsMax = 16, PairsTrusted = 8, BurstPings = 16, PingsRemembered = 64;
        const double BurstGapS = 0.05, PingGapS = 1, SlideRate = 0.1, JumpS = 0.25;
        const double LeadCapS = 0.075, LeadMarginS = 0.06, LagCapS = 0.05, RouteChangeS = 0.03;

        // All in ticks. The offsets are from the client's own time to the server's.
        readonly double[] outs = new double[PairsMax], backs = new double[PairsMax];
        readonly double[] sorted = new double[PairsMax];
        double leastOut, lead, lag, slidLead, slidLag, slidAt;
        int pairCount, pongCount, tickHz, interpolationTicks;

        readonly double[] pingSentS = new double[PingsRemembered];
        int lastPingId, lastPongId, lastBurstId;
        double lastPingS;

        /// <summary>A command sent now is for the tick after this.</summary>
        public double CommandTime { get; private set; }
        public double ViewTime { get; private set; }
        public double RoundTripS { get; private set; }

        public void Start(Welcome welcome, double joinSentS, double nowS)
        {
            tickHz = welcome.TickHz;
            interpolationTicks = welcome.InterpolationTicks;
            pongCount = 0;
            lastPongId = lastPingId;
            lastBurstId = lastPingId + BurstPings;
            lastPingS = double.NegativeInfinity;
            Measure(welcome.Tick, joinSentS, nowS);
            slidLead = lead;
            slidLag = lag;
            Advance(nowS);
        }

        public void Advance(double nowS)
        {
            double now = nowS * tickHz, step = (now - slidAt) * SlideRate;
            slidAt = now;
            slidLead = Slide(slidLead, lead, step);
            slidLag = Slide(slidLag, lag, step);
            CommandTime = now + slidLead;
            ViewTime = now + slidLag;
        }

        /// <summary>The id of a ping to send now, or 0 if none is due.</summary>
        public int TakePing(double nowS)
        {
            if (nowS - lastPingS < (lastPingId < lastBurstId ? BurstGapS : PingGapS))
                return 0;
            pingSentS[++lastPingId % PingsRemembered] = lastPingS = nowS;
            return lastPingId;
        }

        public void OnPong(Pong pong, double nowS)
        {
            if (pong.Id <= lastPongId || pong.Id > lastPingId || pong.Id <= lastPingId - PingsRemembered)
                return;
            lastPongId = pong.Id;
            double serverTime = pong.Tick + pong.ElapsedUs * 1e-6 * tickHz;
            double sentS = pingSentS[pong.Id % PingsRemembered], outward = serverTime - sentS * tickHz;
            if (pong.Id > lastBurstId && (outward > lead || outward < leastOut - RouteChangeS * tickHz))
                lastBurstId = lastPingId + BurstPings;
            Measure(serverTime, sentS, nowS);
            pongCount++;
        }

        // The welcome's pair is not counted, so the first pong takes its place.
        void Measure(double serverTime, double sentS, double receivedS)
        {
            outs[pongCount % PairsMax] = serverTime - sentS * tickHz;
            backs[pongCount % PairsMax] = serverTime - receivedS * tickHz;
            pairCount = Math.Min(pongCount + 1, PairsMax);

            double median = SortForMedian(outs), most = sorted[pairCount - 1];
            leastOut = sorted[0];
            lead = Math.Min(most + (most - leastOut) / 2, median + LeadCapS * tickHz) + 1;
            if (pairCount < PairsTrusted)
                lead += LeadMarginS * tickHz;
            double backMedian = SortForMedian(backs);
            lag = Math.Max(sorted[0], backMedian - LagCapS * tickHz) - interpolationTicks;
            RoundTripS = (median - backMedian) / tickHz;
        }

        double SortForMedian(double[] offsets)
        {
            Array.Copy(offsets, sorted, pairCount);
            Array.Sort(sorted, 0, pairCount);
            return (sorted[(pairCount - 1) / 2] + sorted[pairCount / 2]) / 2;
        }

        double Slide(double offset, double goal, double step) =>
            Math.Abs(goal - offset) > JumpS * tickHz ? goal : Math.Max(offset - step, Math.Min(offset + step, goal));
    }
}
