// A room of the real server, and clients in it whose links can be watched, altered and cut.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Text;
using System.Threading;
using Formshift;

sealed class Tap : ILink
{
    readonly Player player;
    readonly TcpLink link;
    readonly ByteQueue arrived = new ByteQueue();
    bool isCut;

    public Tap(Player player, ClientOptions options)
    {
        this.player = player;
        link = new TcpLink(options);
    }

    /// <summary>What is sent and received is lost, and neither end is told.</summary>
    public bool IsDeaf;

    public LinkState State => isCut ? LinkState.Ended : link.State;
    public string ErrorCode => isCut ? "disconnected" : link.ErrorCode;
    public string ErrorMessage => isCut ? "cut" : link.ErrorMessage;

    public void Cut() => isCut = true;
    public void Close() => link.Close();

    public void Send(ArraySegment<byte> frame)
    {
        byte[] bytes = player.AlterSent(frame.ToArray());
        player.Sent.Add(bytes);
        if (!IsDeaf)
            link.Send(new ArraySegment<byte>(bytes));
    }

    public void Receive(ByteQueue input)
    {
        link.Receive(arrived);
        for (ArraySegment<byte> frame; !IsDeaf && Frames.TryTake(arrived, out frame);)
        {
            byte[] bytes = Pack.Framed(player.AlterReceived(frame.ToArray()));
            player.Received.AddRange(bytes);
            input.Add(bytes, 0, bytes.Length);
        }
    }
}

sealed class Player
{
    public readonly Client Client;
    public readonly List<IRecord> Events = new List<IRecord>();
    public readonly List<byte[]> Sent = new List<byte[]>();
    public readonly List<byte> Received = new List<byte>();
    public Func<byte[], byte[]> AlterSent = bytes => bytes, AlterReceived = bytes => bytes;
    public Tap Tap;
    public int Dials;
    public bool IsStalled;
    /// <summary>Added to its clock.</summary>
    public double SkippedS;

    public Player(ClientOptions options)
    {
        Stopwatch clock = Stopwatch.StartNew();
        ClientOptions copy = options.CheckedCopy();
        Client = new Client(copy, () => Dial(copy), () => clock.Elapsed.TotalSeconds + SkippedS);
        Client.Events.Any += Events.Add;
    }

    Tap Dial(ClientOptions options)
    {
        Dials++;
        return Tap = new Tap(this, options);
    }

    public void Poll()
    {
        if (!IsStalled)
            Client.Poll();
    }

    public int Id => Client.Welcome.Entity;
    public List<T> Seen<T>() => Events.OfType<T>().ToList();

    /// <summary>Alters the byte that follows a key, which holds a small number.</summary>
    public static Func<byte[], byte[]> Setting(string key, byte value) => bytes =>
    {
        int at = new string(bytes.Select(next => (char)next).ToArray()).IndexOf(key, StringComparison.Ordinal);
        if (at >= 0 && Pack.Decode(bytes)[key].Exists)
            bytes[at + Encoding.ASCII.GetByteCount(key)] = value;
        return bytes;
    };
}

sealed class Live : IDisposable
{
    const int DeadlineS = 120;
    static int roomCount;

    readonly List<Player> players = new List<Player>();

    public readonly string Room = "room" + Interlocked.Increment(ref roomCount);

    public static string Setting(string name) => Environment.GetEnvironmentVariable("TEST_" + name);
    public static int Port(string name = "PORT") => int.Parse(Setting(name));

    public static string RunProgram(string arguments)
    {
        var start = new ProcessStartInfo(Setting("PROGRAM"), arguments)
        {
            UseShellExecute = false, RedirectStandardOutput = true,
        };
        using (Process process = Process.Start(start))
            return process.StandardOutput.ReadToEnd().Trim();
    }

    public Player Start(Action<ClientOptions> change = null)
    {
        var options = new ClientOptions { Port = Port(), Room = Room, Name = "ann", Predict = false };
        change?.Invoke(options);
        players.Add(new Player(options));
        return players.Last();
    }

    public Player Join(Action<ClientOptions> change = null) => Joined(Start(change));

    public Player Joined(Player player)
    {
        Until("it has joined", () => player.Client.State != ClientState.Joining);
        Check.That(player.Client.State == ClientState.Joined, "it joins, and not: " + player.Client.ErrorMessage);
        return player;
    }

    public Player Direct(string pack = null, string map = null)
    {
        string ticket = RunProgram($"ticket --room {Room} --role director");
        return Join(options => { options.Ticket = ticket; options.Pack = pack; options.Map = map; });
    }

    public void Until(string what, Func<bool> isSo)
    {
        for (Stopwatch waited = Stopwatch.StartNew(); !isSo(); players.ForEach(player => player.Poll()))
        {
            if (waited.Elapsed.TotalSeconds > DeadlineS)
                Check.That(false, what + "; " + string.Join(", ",
                    players.Select(p => $"{p.Client.State} {p.Client.ErrorMessage}")));
            Thread.Sleep(4);
        }
    }

    public T Await<T>(Player player, Func<T, bool> isWanted = null)
    {
        Until("there is a " + typeof(T).Name, () => player.Seen<T>().Any(isWanted ?? (_ => true)));
        return player.Seen<T>().First(isWanted ?? (_ => true));
    }

    public void ExpectClosed(Player player, string code, string partOfMessage = "")
    {
        Until("it has closed", () => player.Client.State == ClientState.Closed);
        Check.Equal(code, player.Client.ErrorCode);
        Check.Contains(partOfMessage, player.Client.ErrorMessage);
    }

    public void Dispose() => players.ForEach(player => player.Client.Dispose());
}
