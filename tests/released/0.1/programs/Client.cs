// Becomes a wolf, bites a post and sets it alight. Usage: Client.exe PORT ROOM tcp
using System;
using System.Threading;
using Formshift;

static class Game
{
    static int Main(string[] arguments)
    {
        var options = new ClientOptions { Port = int.Parse(arguments[0]), Room = arguments[1], Name = "ann", Pack = "glen" };
        using (Client client = Client.Connect(options))
        {
            bool isDone = Play(client);
            Console.Error.Write(client.ErrorMessage);
            return isDone ? 0 : 1;
        }
    }

    static bool Play(Client client)
    {
        int target = 0;
        bool hasCast = false, isDone = false;
        client.Events.Phase += e =>
        {
            Console.WriteLine($"{e.Phase} as {e.Form}");
            if (e.Phase == "idle")
                client.Attack(0);
        };
        client.Events.Hit += e =>
        {
            Console.WriteLine($"{e.By} hits {e.Entity} for {e.Damage}");
            target = e.Entity;
        };
        client.Events.AttackFinished += e => hasCast = hasCast || client.Cast("ember", target: target) != 0;
        client.Events.StatusApplied += e =>
        {
            Console.WriteLine($"{e.Status} by {e.By}");
            isDone = true;
        };

        while (client.Poll() == ClientState.Joining)
            Thread.Sleep(5);
        Entity own = client.Own;
        if (own == null)
            return false;
        Console.WriteLine($"{own.Name} is {own.Id}, a {own.Form} with {own.Hp} hp");
        Console.WriteLine($"energy {client.Hud.Energy}");
        client.Switch("wolf");
        while (!isDone && client.Poll() == ClientState.Joined)
            Thread.Sleep(5);
        Entity post = client.Room.Find(target);
        if (post != null)
            Console.WriteLine($"the {post.Row} has {post.Hp} of {post.MaxHp} hp");
        return isDone;
    }
}
