// TLS, through nginx. Both of its certificates are self-signed, and Mono is told to trust one.
using Formshift;

static class TlsTests
{
    static Player Start(Live live, string port, string host, string pin = null) => live.Start(options =>
    {
        options.Host = host;
        options.Port = Live.Port(port);
        options.Tls = pin == null;
        options.CertificateSha256 = pin;
    });

    public static void tls_refuses_a_stranger_another_host_another_pin_and_a_plain_port()
    {
        using (var live = new Live())
        {
            live.ExpectClosed(Start(live, "STRANGER_PORT", "localhost"), "tls_failed", "no known authority");
            live.ExpectClosed(Start(live, "TRUSTED_PORT", "127.0.0.1"), "tls_failed", "another host");
            live.ExpectClosed(Start(live, "TRUSTED_PORT", "localhost", Live.Setting("PIN")), "tls_failed",
                              "not the pinned one");
            live.ExpectClosed(Start(live, "PORT", "127.0.0.1"), "tls_failed");
        }
    }

    public static void tls_plays_and_resumes_with_a_pinned_or_a_trusted_certificate()
    {
        using (var live = new Live())
        {
            Player pinned =
                live.Joined(Start(live, "STRANGER_PORT", "127.0.0.1", Live.Setting("PIN").ToLowerInvariant()));
            Player trusting = live.Joined(Start(live, "TRUSTED_PORT", "localhost"));
            pinned.Tap.Cut();
            pinned.Client.Switch("wolf");
            Check.Equal("wolf", live.Await<FormChangedEvent>(pinned).To);
            Check.Equal(pinned.Id, live.Await<FormChangedEvent>(trusting).Entity);
            pinned.Client.Dispose();
            live.Await<DespawnedEvent>(trusting);
        }
    }
}
