// Runs the public methods of each class whose name ends as asked, several at once, and their checks.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading;

static class Runner
{
    const int ThreadCount = 6;

    static int Main(string[] args)
    {
        var tests = new Queue<MethodInfo>(
            typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith(args[0]))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => test.Name.Contains(args[1])));
        int count = tests.Count, failures = 0;
        List<Thread> threads = Enumerable.Range(0, ThreadCount).Select(_ => new Thread(() =>
        {
            for (MethodInfo test; (test = Next(tests)) != null;)
                if (!Passes(test))
                    Interlocked.Increment(ref failures);
        })).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        Console.WriteLine($"{count - failures} of {count} passed");
        return count > 0 && failures == 0 ? 0 : 1;
    }

    static MethodInfo Next(Queue<MethodInfo> tests)
    {
        lock (tests)
            return tests.Count > 0 ? tests.Dequeue() : null;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            Stopwatch clock = Stopwatch.StartNew();
            test.Invoke(null, null);
            Console.WriteLine($"ok {test.Name} ({clock.Elapsed.TotalSeconds:0.0} s)");
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"FAILED {test.Name}: {error.InnerException}");
            return false;
        }
    }
}

static class Check
{
    public static void That(bool isSo, string what)
    {
        if (!isSo)
            throw new Exception("expected that " + what);
    }

    public static void Equal<T>(T expected, T actual) => That(Equals(expected, actual), $"\n{actual}\nis\n{expected}");

    public static void Near(double expected, double actual) =>
        That(Math.Abs(expected - actual) < 1e-3, $"{actual} is {expected}");

    public static void Contains(string part, string text) => That(text.Contains(part), $"'{text}' contains '{part}'");

    public static void List<T>(string expected, IEnumerable<T> items) => Equal(expected, string.Join(" ", items));

    public static void Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T)
        {
            return;
        }
        That(false, "it throws " + typeof(T).Name);
    }
}
