// Stands in for as much of UnityEngine as the sample and the manual use. It draws nothing.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>Not Unity's: where a test presses keys and reads the screen.</summary>
    public static class Stage
    {
        public static readonly HashSet<KeyCode> Keys = new HashSet<KeyCode>();
        public static readonly List<GameObject> Objects = new List<GameObject>();
        public static readonly List<string> Text = new List<string>();
        public static float Horizontal;
    }

    public enum KeyCode { Space = 32, Alpha1 = 49, Alpha2, Alpha3 }
    public enum PrimitiveType { Capsule, Cube }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;
        public static Quaternion Euler(float x, float y, float z) =>
            new Quaternion { eulerAngles = new Vector3(x, y, z) };
    }

    public struct Color
    {
        public static Color white => default(Color);
        public static Color gray => default(Color);
        public static Color black => default(Color);
    }

    public struct Rect { public Rect(float x, float y, float width, float height) { } }

    public class Object { public static void Destroy(Object target) => Stage.Objects.Remove(target as GameObject); }
    public class Material : Object { public Color color { get; set; } }
    public class MonoBehaviour : Component { }
    public class Renderer : Component { public Material material { get; } = new Material(); }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 localScale { get; set; }
        public Quaternion rotation { get; set; }
        public void SetParent(Transform parent) => Stage.Objects.Remove(gameObject);
    }

    public class GameObject : Object
    {
        public GameObject() { transform = new Transform { gameObject = this }; }
        public string name { get; set; }
        public Transform transform { get; }
        public void SetActive(bool value) { }
        public T GetComponent<T>() where T : Component, new() => new T { gameObject = this };

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            Stage.Objects.Add(new GameObject { name = type.ToString() });
            return Stage.Objects[Stage.Objects.Count - 1];
        }
    }

    public class Camera : Component
    {
        public static Camera main { get; } = new Camera { gameObject = new GameObject() };
        public Vector3 WorldToScreenPoint(Vector3 position) => new Vector3(0, 0, 1);
    }

    public static class Mathf
    {
        public const float Rad2Deg = (float)(180 / Math.PI);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static int RoundToInt(float f) => (int)Math.Round(f);
    }

    public static class Input
    {
        public static bool GetKey(KeyCode key) => Stage.Keys.Contains(key);
        public static float GetAxisRaw(string axisName) => axisName == "Horizontal" ? Stage.Horizontal : 0;
    }

    public static class ColorUtility
    {
        public static bool TryParseHtmlString(string htmlString, out Color color)
        {
            color = default(Color);
            return htmlString.StartsWith("#");
        }
    }

    public class GUIStyle
    {
        public GUIStyle(GUIStyle other) { }
        public bool richText { get; set; }
    }

    public static class GUI
    {
        public static GUISkin skin { get; } = new GUISkin();
        public static void Label(Rect position, string text, GUIStyle style) => Stage.Text.Add(text);
    }

    public class GUISkin { public GUIStyle label { get; set; } }
    public static class GUILayout { public static void Label(string text) => Stage.Text.Add(text); }
    public static class Debug { public static void Log(object message) => Stage.Text.Add(message.ToString()); }
    public static class Screen { public static int height => 600; }
    public static class Application { public static bool runInBackground { get; set; } }
}
