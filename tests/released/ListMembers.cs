// Prints a line for each public member of an assembly. A method has one for each way to call it,
// so that it may gain optional parameters.
using System;
using System.Linq;
using System.Reflection;

static class ListMembers
{
    static void Main(string[] arguments)
    {
        foreach (Type type in Assembly.LoadFrom(arguments[0]).GetExportedTypes())
            foreach (MemberInfo member in type.GetMembers())
                Print(type, member);
    }

    static void Print(Type type, MemberInfo member)
    {
        var method = member as MethodBase;
        if (method == null)
        {
            Console.WriteLine($"{type}: {member}");
            return;
        }
        ParameterInfo[] parameters = method.GetParameters();
        for (int count = parameters.Count(p => !p.IsOptional); count <= parameters.Length; count++)
        {
            string given = string.Join(", ", parameters.Take(count).Select(p => $"{p.ParameterType} {p.Name}"));
            Console.WriteLine($"{type}: {(method as MethodInfo)?.ReturnType} {method.Name}({given})");
        }
    }
}
