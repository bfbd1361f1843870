// The values of one event, row or message, in the order of this SDK's own fields.
using System;
using System.Collections.Generic;

namespace Formshift
{
    struct Value
    {
        public int Number;
        public string Text;
    }

    struct Fields
    {
        readonly List<Value> values;
        readonly int start;

        public Fields(List<Value> values, int start)
        {
            this.values = values;
            this.start = start;
        }

        public int Int(int field) => values[start + field].Number;
        public bool Bool(int field) => Int(field) != 0;
        public string Text(int field) => values[start + field].Text ?? "";
    }

    /// <summary>The names by which a generated type finds its values among the server's.</summary>
    sealed class Shape
    {
        public readonly string Name;
        readonly string[] fieldNames;

        public Shape(string name, params string[] fieldNames)
        {
            Name = name;
            this.fieldNames = fieldNames;
        }

        /// <summary>-1 for one that this SDK does not know.</summary>
        public int IndexOf(string fieldName) => Array.IndexOf(fieldNames, fieldName);

        /// <summary>Adds a blank for each field, and gives the place of the first.</summary>
        public int AddBlanks(List<Value> values)
        {
            for (int i = 0; i < fieldNames.Length; i++)
                values.Add(default(Value));
            return values.Count - fieldNames.Length;
        }
    }
}
