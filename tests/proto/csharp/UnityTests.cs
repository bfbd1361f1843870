// What Unity needs of the assembly, and the sample at play on a stand-in for the engine.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Formshift;
using Formshift.Samples;
using UnityEngine;

static class UnityTests
{
    static readonly Regex Reflective = new Regex(
        @"^System\.Reflection\.(?!DefaultMemberAttribute)|^System\.(Type|Activator|Enum|AppDomain|Attribute):" +
        @"|^System\.(Dynamic|Linq\.Expressions|Runtime\.Serialization)\." +
        @"|:GetType$|:DynamicInvoke$|CallSite|Marshal:(?!ReadByte)|Cryptography.*:Create$");

    public static void the_assembly_uses_no_reflection_and_no_engine()
    {
        Assembly assembly = typeof(Client).Assembly;
        Check.List("", MembersUsedBy(assembly).Where(name => Reflective.IsMatch(name)));
        Check.List("", assembly.GetReferencedAssemblies().Select(name => name.Name)
            .Except(new[] { "mscorlib", "System", "System.Core" }));
        Check.That(MembersUsedBy(typeof(UnityTests).Assembly).Any(Reflective.IsMatch),
                   "the search finds these tests' own reflection");
    }

    // The metadata has a row for each member of another assembly that the code uses.
    static IEnumerable<string> MembersUsedBy(Assembly assembly)
    {
        const int FirstMemberRef = 0x0a000001;
        Type[] anyTypes = Enumerable.Repeat(typeof(HitEvent), 4).ToArray();
        for (int token = FirstMemberRef; ; token++)
        {
            MemberInfo member;
            try
            {
                member = assembly.ManifestModule.ResolveMember(token, anyTypes, anyTypes);
            }
            catch (ArgumentOutOfRangeException)
            {
                yield break;
            }
            yield return $"{member.DeclaringType.Namespace}.{member.DeclaringType.Name}:{member.Name}";
        }
    }

    public static void units_convert_both_ways()
    {
        Check.List("0 9000 18000 27000 ", new[] { 0, 1, 0, -1, 0 }.Zip(new[] { 1, 0, -1, 0, 0 }, (x, z) =>
            Units.ToAngle(new Vector3(x, 0, z))));
        Check.Near(90, Units.ToRotation(9000).eulerAngles.y);
        Check.Near(-1.5, Units.ToUnity(0, 0, -1500).z);
    }

    public static void the_sample_draws_moves_and_switches_once_for_a_held_key()
    {
        using (var live = new Live())
        {
            Player director = live.Direct();
            var sample = new ArenaPlayer { port = Live.Port(), room = live.Room };
            Action<string> call = name => typeof(ArenaPlayer)
                .GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(sample, null);
            Action<string, Func<bool>> playUntil = (what, isSo) => live.Until(what, () =>
            {
                Stage.Text.Clear();
                call("Update");
                call("OnGUI");
                return isSo();
            });
            call("OnEnable");
            playUntil("it has a nameplate", () => Stage.Text.Contains("unity 100"));
            Check.Equal(1 + 2 + 2, Stage.Objects.Count(item => item.name == "Cube"));
            Transform body = Stage.Objects.Single(item => item.name == "Capsule").transform;
            float startX = body.position.x;
            Stage.Horizontal = 1;
            Stage.Keys.Add(KeyCode.Alpha3);
            playUntil("it has switched", () => director.Seen<FormChangedEvent>().Any() && body.position.x > startX + 1);
            Check.Near(90, body.rotation.eulerAngles.y);
            Check.Equal(1, director.Seen<SwitchResultEvent>().Count);
            call("OnDisable");
            live.Await<DespawnedEvent>(director);
            Check.Equal(0, Stage.Objects.Count);
        }
    }
}
