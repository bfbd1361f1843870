// TCP or TLS. All that can block is on two threads of its own: one connects and writes, one reads.
using System;
using System.IO;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Threading;

namespace Formshift
{
    sealed class TcpLink : ILink
    {
        const int QueueBytesMax = 1 << 20;
        const int ConnectMs = 4000, HandshakeMs = 10000, WriteMs = 5000, LingerMs = 1000;

        readonly ClientOptions options;
        readonly Thread writer;
        // The gate guards both queues and isClosed.
        readonly object gate = new object();
        readonly ByteQueue incoming = new ByteQueue(), outgoing = new ByteQueue();
        bool isClosed;
        volatile LinkState state;
        volatile string certificateFault;

        public TcpLink(ClientOptions options)
        {
            this.options = options;
            writer = new Thread(Run) { IsBackground = true, Name = "formshift writer" };
            writer.Start();
        }

        public LinkState State => state;
        public string ErrorCode { get; private set; }
        public string ErrorMessage { get; private set; }

        public void Send(ArraySegment<byte> frame)
        {
            lock (gate)
            {
                if (outgoing.Count > QueueBytesMax)
                    End("disconnected", $"more than {QueueBytesMax} bytes wait to be sent");
                else
                    Frames.Write(outgoing, frame);
                Monitor.PulseAll(gate);
            }
        }

        public void Receive(ByteQueue input)
        {
            lock (gate)
            {
                if (incoming.Count >= QueueBytesMax)
                    Monitor.PulseAll(gate);
                input.Add(incoming.All);
                incoming.Clear();
            }
        }

        public void Close()
        {
            lock (gate)
            {
                // A game that quits now must still get its `leave` out. The writer cannot have ended:
                // an open link's waits for this.
                if (!isClosed && state == LinkState.Open)
                    writer.IsBackground = false;
                isClosed = true;
                Monitor.PulseAll(gate);
            }
        }

        void End(string code, string message)
        {
            lock (gate)
            {
                if (state == LinkState.Ended)
                    return;
                ErrorCode = code;
                ErrorMessage = $"{options.Host}:{options.Port}: {message}";
                state = LinkState.Ended;
            }
        }

        // Both threads catch everything, since an exception that left one would end the game.
        void Run()
        {
            string failure = "connect_failed";
            try
            {
                using (Socket socket = Connect())
                using (var plain = new NetworkStream(socket))
                {
                    failure = "tls_failed";
                    using (Stream stream = options.UsesTls ? Secure(plain) : plain)
                    {
                        failure = "disconnected";
                        Converse(stream);
                    }
                }
            }
            catch (Exception error)
            {
                End(failure, certificateFault ?? error.GetBaseException().Message);
            }
        }

        Socket Connect()
        {
            Exception failure = new SocketException((int)SocketError.HostNotFound);
            foreach (IPAddress address in Dns.GetHostAddresses(options.Host))
            {
                Socket socket = null;
                try
                {
                    socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                    IAsyncResult connecting = socket.BeginConnect(address, options.Port, null, null);
                    if (!connecting.AsyncWaitHandle.WaitOne(ConnectMs))
                        throw new SocketException((int)SocketError.TimedOut);
                    socket.EndConnect(connecting);
                    socket.NoDelay = true;
                    socket.SendTimeout = WriteMs;
                    return socket;
                }
                catch (SocketException error)
                {
                    socket?.Close();
                    failure = error;
                }
            }
            throw failure;
        }

        Stream Secure(NetworkStream plain)
        {
            var stream = new SslStream(plain, false, IsTrusted);
            plain.ReadTimeout = HandshakeMs;
            stream.AuthenticateAsClient(options.Host);
            plain.ReadTimeout = Timeout.Infinite;
            return stream;
        }

        bool IsTrusted(object sender, X509Certificate certificate, X509Chain chain, SslPolicyErrors errors)
        {
            if (options.CertificateSha256 == null || certificate == null)
            {
                if (errors != SslPolicyErrors.None)
                    certificateFault = $"the certificate is not trusted ({Describe(errors)})";
                return errors == SslPolicyErrors.None;
            }
            string fingerprint;
            // SHA256.Create finds its class by reflection.
            using (var sha256 = new SHA256Managed())
                fingerprint = BitConverter.ToString(sha256.ComputeHash(certificate.GetRawCertData())).Replace("-", "");
            if (fingerprint != options.CertificateSha256)
                certificateFault = $"the certificate is not the pinned one: its SHA-256 is {fingerprint}";
            return fingerprint == options.CertificateSha256;
        }

        static string Describe(SslPolicyErrors errors) =>
            (errors & SslPolicyErrors.RemoteCertificateChainErrors) != 0 ? "no known authority vouches for it now" :
            (errors & SslPolicyErrors.RemoteCertificateNameMismatch) != 0 ? "it is for another host" : "there is none";

        void Converse(Stream stream)
        {
            var reader = new Thread(() => ReadAll(stream)) { IsBackground = true, Name = "formshift reader" };
            state = LinkState.Open;
            reader.Start();
            var sending = new ByteQueue();
            for (bool isWritable = true; TakeOutgoing(sending);)
            {
                try
                {
                    if (isWritable)
                        stream.Write(sending.Bytes, sending.Start, sending.Count);
                }
                catch (IOException)
                {
                    // The reader ends the link, after any error that the server sent before it closed.
                    isWritable = false;
                }
            }
            // Closing with unread bytes would reset the connection, and might lose the last write.
            reader.Join(LingerMs);
        }

        bool TakeOutgoing(ByteQueue sending)
        {
            lock (gate)
            {
                while (outgoing.Count == 0 && !isClosed)
                    Monitor.Wait(gate);
                sending.Clear();
                sending.Add(outgoing.All);
                outgoing.Clear();
                return sending.Count > 0;
            }
        }

        void ReadAll(Stream stream)
        {
            try
            {
                var chunk = new byte[Frames.BytesMax];
                for (int count; (count = stream.Read(chunk, 0, chunk.Length)) > 0;)
                {
                    lock (gate)
                    {
                        while (incoming.Count >= QueueBytesMax && !isClosed)
                            Monitor.Wait(gate);
                        if (!isClosed)
                            incoming.Add(chunk, 0, count);
                    }
                }
                End("disconnected", "the server closed the connection");
            }
            catch (Exception error)
            {
                End("disconnected", error.GetBaseException().Message);
            }
        }
    }
}
